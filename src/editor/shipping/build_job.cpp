#include "editor/shipping/build_job.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QTemporaryDir>
#include <QTimer>
#include <csignal>
#include <cstring>

#include "editor/basics/text.hpp"

namespace magnetar::editor {
namespace {

namespace fs = std::filesystem;
using authoring::text_at;

constexpr std::size_t most_lines = 5000;
constexpr int grace = 3000;  // in ms, for children to tidy up in
constexpr int glance = 30;

// It asks first, so that a build tool passes that on to its own children. Then it sees that all of
// the group have gone.
void end_group(QProcess* child, const std::function<void()>& then = {}) {
  if (child == nullptr || child->processId() <= 0) return;
  const auto group = static_cast<pid_t>(child->processId());
  // It may not have made its group yet.
  if (::kill(-group, SIGTERM) != 0) child->terminate();
  auto* timer = new QTimer(child);
  QObject::connect(timer, &QTimer::timeout, child, [=, deadline = QDeadlineTimer(grace)] {
    const bool is_overdue = deadline.hasExpired();
    const bool has_members = ::kill(-group, is_overdue ? SIGKILL : 0) == 0;
    if (child->state() != QProcess::NotRunning || (has_members && !is_overdue)) return;
    timer->stop();
    child->deleteLater();
    if (then) then();
  });
  timer->start(glance);
  // If the editor is over first, nobody would be left to see to the rest.
  QObject::connect(qApp, &QObject::destroyed, timer, [=] {
    child->waitForFinished(grace);
    if (timer->isActive()) ::kill(-group, SIGKILL);
  });
}

// It is left to end by itself, and waited for only if the editor is over by then.
void dismiss(QProcess* child, QObject* listener) {
  if (child == nullptr) return;
  child->disconnect(listener);
  end_group(child);
  QObject::connect(qApp, &QObject::destroyed, child, [child] { delete child; });
}

void read_lines(QProcess& child, QProcess::ProcessChannel channel,
                const std::function<void(const std::string&)>& take) {
  child.setReadChannel(channel);
  while (child.canReadLine() || (child.state() == QProcess::NotRunning && !child.atEnd())) {
    QByteArray line = child.readLine();
    if (line.endsWith('\n')) line.chop(1);
    take(line.toStdString());
  }
}

Diagnostic diagnostic_in(const Json& report) {
  const auto text = [&](const char* key) { return std::string(text_at(report, key)); };
  const auto number = [&](const char* key) {
    const Json* given = report.find(key);
    return static_cast<std::uint32_t>(given != nullptr ? given->to_integer().value_or(0) : 0);
  };
  return {
      text("severity") == "error" ? Severity::error : Severity::warning,
      {text("file"), {number("line"), number("column")}, text("graph"), text("node"), text("pin")},
      text("message"),
      text("hint")};
}

// A shipped game expects the system to have one. The engine has its own, so a game that plays in
// the editor also runs from it.
QString own_vulkan_loader() {
  void* loader = ::dlopen("libvulkan.so.1", RTLD_LAZY);
  if (loader == nullptr) return {};
  const link_map* loaded = nullptr;
  QString path = ::dlinfo(loader, RTLD_DI_LINKMAP, &loaded) == 0 ? qt(loaded->l_name) : "";
  ::dlclose(loader);
  return path;
}

std::string how_it_ended(int code, QProcess::ExitStatus status) {
  return status == QProcess::CrashExit ? strsignal(code) : fmt::format("exit status {}", code);
}

}  // namespace

BuildJob::BuildJob(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
  workspace.trust_changed.listen(this, [this] {
    if (workspace_.target().is_trusted) return;
    for (QPointer<QProcess>* child : {&builder_, &game_})
      dismiss(std::exchange(*child, nullptr), this);
    become(is_busy() ? State::cancelled : State::idle);
  });
}

BuildJob::~BuildJob() {
  dismiss(builder_, this);
  dismiss(game_, this);
}

void BuildJob::note(Line line) {
  if (log_.size() > most_lines && !line.diagnostic) return;
  log_.push_back(log_.size() == most_lines && !line.diagnostic ? Line{"(the rest is left out)"}
                                                               : std::move(line));
  changed();
}

void BuildJob::note_error(std::string message, std::string hint) {
  note({.diagnostic = Diagnostic{Severity::error, {}, std::move(message), std::move(hint)}});
}

void BuildJob::become(State state) {
  state_ = state;
  if (!is_busy()) builder_ = nullptr;
  changed();
  state_changed();
}

void BuildJob::launch(QProcess* child, const std::vector<std::string>& words) {
  child->setStandardInputFile(QProcess::nullDevice());
  child->setChildProcessModifier([] {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  });
  connect(child, &QProcess::errorOccurred, this, [=, this](QProcess::ProcessError error) {
    if (error != QProcess::FailedToStart) return;
    note_error(words[0] + " cannot be started: " + child->errorString().toStdString());
    child->deleteLater();
    if (child == builder_) become(State::failed);
  });
  QStringList arguments;
  for (const std::string& word : words | std::views::drop(1)) arguments << qt(word);
  child->start(qt(words[0]), arguments);
}

void BuildJob::start(const fs::path& folder, bool is_server) {
  if (is_busy()) return;
  log_.clear();
  program_.clear();
  folder_ = folder;
  share_ = 0;
  doing_ = "Starting";
  become(State::building);
  for (const AuthoredText& unsaved : workspace_.unsaved()) {
    // What has been deleted is not brought back for being open.
    if (!workspace_.find(unsaved.file)->is_on_disk() && unsaved.file != settings_file) continue;
    if (workspace_.save(unsaved.file)) continue;
    note({.diagnostic = Diagnostic{Severity::error,
                                   {unsaved.file},
                                   "it could not be saved",
                                   "a build takes what is on disk"}});
    return become(State::failed);
  }

  auto* child = new QProcess;
  builder_ = child;
  // What a compiler that is ended leaves in there goes with the child.
  const auto scratch = std::make_shared<QTemporaryDir>();
  connect(child, &QObject::destroyed, [scratch] { scratch->remove(); });
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  if (scratch->isValid()) environment.insert("TMPDIR", scratch->path());
  child->setProcessEnvironment(environment);

  const auto read = [this, child] {
    read_lines(*child, QProcess::StandardError, [this](const std::string& text) { note({text}); });
    read_lines(*child, QProcess::StandardOutput, std::bind_front(&BuildJob::take_report, this));
  };
  connect(child, &QProcess::readyReadStandardOutput, this, read);
  connect(child, &QProcess::readyReadStandardError, this, read);
  connect(child, &QProcess::finished, this, [=, this](int code, QProcess::ExitStatus status) {
    read();
    if (state_ == State::cancelling) return;
    child->deleteLater();
    const bool is_explained = std::ranges::any_of(log_, [](const Line& line) {
      return line.diagnostic && line.diagnostic->severity == Severity::error;
    });
    if (program_.empty() && !is_explained)
      note_error("the build has ended: " + how_it_ended(code, status));
    become(program_.empty() ? State::failed : State::built);
  });
  std::vector<std::string> words = workspace_.command("build");
  words.insert(words.end(), {"--report", "--out=" + folder.native()});
  if (is_server) words.emplace_back("--server");
  launch(child, words);
}

void BuildJob::take_report(const std::string& line) {
  const Json report = authoring::parse_json(line).value_or(Json());
  if (const Json* share = report.find("share")) {
    share_ = std::clamp(share->to_real().value_or(0), share_, 1.0);
    doing_ = text_at(report, "doing");
    changed();
  } else if (report.find("severity") != nullptr) {
    if (state_ == State::building) note({.diagnostic = diagnostic_in(report)});
  } else if (report.find("program") != nullptr) {
    program_ = folder_ / text_at(report, "program");
    share_ = 1;
  }
}

void BuildJob::cancel() {
  if (state_ != State::building) return;
  become(State::cancelling);
  end_group(builder_, [self = QPointer(this)] {
    if (!self.isNull() && self->state_ == State::cancelling)
      self->become(self->program_.empty() ? State::cancelled : State::built);
  });
}

void BuildJob::run_game() {
  if (state_ != State::built) return;
  dismiss(game_, this);
  auto* child = new QProcess;
  game_ = child;
  child->setWorkingDirectory(qt(folder_.native()));
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  if (const char* name = "SDL_VULKAN_LIBRARY"; !environment.contains(name)) {
    if (const QString loader = own_vulkan_loader(); !loader.isEmpty())
      environment.insert(name, loader);
  }
  child->setProcessEnvironment(environment);
  child->setProcessChannelMode(QProcess::MergedChannels);
  const auto read = [this, child] {
    read_lines(*child, QProcess::StandardOutput, [this](const std::string& text) { note({text}); });
  };
  connect(child, &QProcess::readyReadStandardOutput, this, read);
  connect(child, &QProcess::finished, this, [=, this](int code, QProcess::ExitStatus status) {
    read();
    note({"the game has ended: " + how_it_ended(code, status)});
    child->deleteLater();
  });
  note({"running " + program_.native()});
  launch(child, {program_});
}

}  // namespace magnetar::editor
