#include "editor/review/repository.hpp"

#include <QProcess>
#include <QStandardPaths>

#include "core/text_encoding.hpp"
#include "editor/basics/text.hpp"

namespace magnetar::editor {
namespace {

constexpr int patience = 20'000;  // in ms
constexpr int glance = 50;

struct Answer {
  int status = 0;
  QByteArray out;
};

Outcome<Answer> ask_git(const Target& project, const QStringList& words,
                        const std::stop_token& stop, const QByteArray& input = {}) {
  const QString program = QStandardPaths::findExecutable("git");
  if (program.isEmpty()) return problem("git is not installed", "");
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("GIT_NO_LAZY_FETCH", "1");
  environment.insert("GIT_ALLOW_PROTOCOL", "");  // for a git that is too old for that
  environment.insert("GIT_OPTIONAL_LOCKS", "0");
  environment.insert("LC_ALL", "C");  // since what it says is read
  QProcess git;
  git.setProcessEnvironment(environment);
  git.start(program, QStringList{"--no-pager", "-c", "core.fsmonitor=", "-c",
                                 "core.hooksPath=/dev/null", "-C", qt(project.root.native())} +
                         words);
  git.write(input);
  git.closeWriteChannel();
  for (const QDeadlineTimer deadline(patience); git.state() != QProcess::NotRunning;) {
    if (stop.stop_requested() || deadline.hasExpired()) git.kill();
    git.waitForFinished(glance);
  }
  if (git.error() == QProcess::FailedToStart || git.exitStatus() != QProcess::NormalExit)
    return problem("git did not answer", "");
  // It keeps the lowest statuses for answers.
  if (git.exitCode() <= 1) return Answer{git.exitCode(), git.readAllStandardOutput()};
  const QByteArray said = git.readAllStandardError();
  if (said.contains("not a git repository"))
    return problem("this project is in no git repository", "");
  return problem("git says: " + said.left(said.indexOf('\n')).toStdString(), "");
}

bool is_asset(const Target& project, const std::string& file) {
  return asset_kind_of(file) && !file.starts_with('.') && !file.contains("/.") &&
         (project.has_subfolders() || !file.contains('/'));
}

}  // namespace

Outcome<std::string> head_of(const Target& project, const std::stop_token& stop) {
  return ask_git(project, {"rev-parse", "--quiet", "--verify", "HEAD"}, stop)
      .transform([](const Answer& answer) { return answer.out.trimmed().toStdString(); });
}

Outcome<AssetIndex> assets_at(const Target& project, const std::string& commit,
                              const std::stop_token& stop) {
  if (commit.empty()) return AssetIndex();
  const Outcome<Answer> tree = ask_git(project, {"ls-tree", "-r", "-z", qt(commit)}, stop);
  if (!tree) return std::unexpected(tree.error());
  std::vector<AssetFile> files;
  QByteArray ids;
  // Each is "MODE blob ID", a tab and a path from the project's root.
  for (const QByteArray& entry : tree->out.split('\0')) {
    const qsizetype tab = entry.indexOf('\t');
    const std::string file = entry.mid(tab + 1).toStdString();
    if (!entry.startsWith("100") || !is_asset(project, file)) continue;
    files.push_back({*asset_kind_of(file), "", file, project.root / file});
    ids += entry.left(tab).split(' ').back() + '\n';
  }
  const Outcome<Answer> blobs = ask_git(project, {"cat-file", "--batch"}, stop, ids);
  if (!blobs) return std::unexpected(blobs.error());
  // Each is "ID blob SIZE" on a line, and then so many bytes and a line end.
  qsizetype at = 0;
  for (AssetFile& asset : files) {
    const qsizetype start = blobs->out.indexOf('\n', at) + 1;
    const QByteArrayList header = blobs->out.mid(at, start - 1 - at).split(' ');
    if (start == 0 || header.size() != 3)
      return problem("this clone does not hold the last version of " + asset.file, "");
    const QByteArray bytes = blobs->out.mid(start, header[2].toLongLong());
    asset.text = std::make_shared<const std::string>(
        decode_text(bytes.toStdString()).value_or(bytes.toStdString()));
    at = start + bytes.size() + 1;
  }
  return AssetIndex(project.root, std::move(files), {});
}

}  // namespace magnetar::editor
