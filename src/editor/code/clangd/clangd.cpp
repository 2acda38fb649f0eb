#include "editor/code/clangd/clangd.hpp"

#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>

#include "editor/basics/text.hpp"
#include "editor/pages/source_pages.hpp"

namespace magnetar::editor {
namespace {

using namespace std::chrono_literals;

constexpr const char* preference = "code/clangd";
constexpr int most_failures = 3;
constexpr auto patience = 90s;
constexpr auto good_run = 5min;  // after which earlier failures are forgotten
constexpr auto typing_pause = 200ms;

QString uri_of(const QString& path) {
  return QUrl::fromLocalFile(path).toString(QUrl::FullyEncoded);
}
QJsonObject naming(const QString& path) {
  return {{"textDocument", QJsonObject{{"uri", uri_of(path)}}}};
}

QString find_program(const QString& chosen) {
  if (!chosen.isEmpty()) return QStandardPaths::findExecutable(chosen);
  // Debian's clang++-19 is a link into a folder that has all of that release.
  const QFileInfo compiler(compiler_path());
  const QString beside =
      compiler.exists() ? QStandardPaths::findExecutable("clangd", {compiler.canonicalPath()}) : "";
  return beside.isEmpty() ? QStandardPaths::findExecutable("clangd") : beside;
}

QJsonValue capabilities() {
  return QJsonValue::fromJson(R"({"textDocument": {
    "hover": {"contentFormat": ["markdown"]},
    "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
    "publishDiagnostics": {"relatedInformation": true}}})");
}

}  // namespace

QString path_of_uri(const QJsonValue& uri) { return QUrl(uri.toString()).toLocalFile(); }

Clangd::Clangd(Desk& desk, QObject* parent)
    : QObject(parent),
      desk_(desk),
      link_({std::bind_front(&Clangd::take, this), std::bind_front(&Clangd::follow_failure, this)},
            patience) {
  after_edit_.setSingleShot(true);
  retry_.setSingleShot(true);
  connect(&after_edit_, &QTimer::timeout, this, &Clangd::send_edits);
  connect(&retry_, &QTimer::timeout, this, &Clangd::start);
  desk.workspace.trust_changed.listen(this, [this] {
    is_build_awaited_ = true;
    restart();
  });
  desk.preferences.changed.listen(this, [this](const QString& key) {
    if (key == preference) restart();
  });
  desk.workspace.analysed.listen(this, [this] { follow_build(); });
  desk.workspace.code_changed.listen(this, [this] {
    is_build_awaited_ = true;
    // That has it look again at what each open file includes.
    if (is_ready_) link_.notify("textDocument/didSave", naming(files_.begin()->first));
  });
}

void Clangd::restart() {
  failures_ = 0;
  start();
}

void Clangd::set_excuse(const QString& excuse) {
  excuse_ = excuse;
  is_ready_ = excuse.isEmpty();
  readiness_changed();
}

void Clangd::start() {
  link_.stop();
  retry_.stop();
  passing_.clear();
  if (files_.empty()) return set_excuse("No C++ file is open.");
  if (!desk_.workspace.target().is_trusted)
    return set_excuse("Completion and errors need clangd, which runs once you trust the project.");
  const QString chosen = desk_.preferences.get(preference).toString().trimmed();
  const QString program = find_program(chosen);
  if (program.isEmpty()) {
    return set_excuse(chosen.isEmpty()
                          ? "Completion needs clangd. Install it, or name it in the preferences."
                          : "The preferences name " + chosen + " as clangd, but it is no program.");
  }
  set_excuse("Starting clangd…");
  started_ = std::chrono::steady_clock::now();
  link_.start(program,
              {"--background-index=false", "--clang-tidy=false", "-j=2", "--header-insertion=never",
               "--completion-style=detailed", "--pch-storage=memory", "--log=error"});
  link_.request("initialize",
                {{"processId", QCoreApplication::applicationPid()},
                 {"rootUri", uri_of(qt(desk_.workspace.target().root.native()))},
                 {"capabilities", capabilities()}},
                [this](const QJsonValue& result) {
                  if (!result.isObject()) return follow_failure("refuses to work");
                  link_.notify("initialized", {});
                  for (auto& [path, file] : files_) introduce(path, file);
                  set_excuse({});
                });
}

void Clangd::follow_failure(const QString& why) {
  link_.stop();
  if (std::chrono::steady_clock::now() - started_ > good_run) failures_ = 0;
  const bool gives_up = ++failures_ >= most_failures;
  if (!gives_up) retry_.start(250ms * failures_);
  set_excuse("clangd " + why +
             (gives_up ? ". To try again, choose Code, Restart clangd." : ". Starting it again…"));
}

void Clangd::open(const QString& path, std::function<QString()> text) {
  File& file = files_[path] = {std::move(text)};
  if (is_ready_) return introduce(path, file);
  if (files_.size() == 1) restart();
}

void Clangd::close(const QString& path) {
  if (files_.erase(path) == 0) return;
  if (files_.empty()) return start();
  if (is_ready_) send_close(path);
}

void Clangd::send_command(const QString& path, const CompileCommands::Command& command) {
  const QJsonObject entry{{"workingDirectory", command.folder},
                          {"compilationCommand", QJsonArray::fromStringList(command.words)}};
  link_.notify(
      "workspace/didChangeConfiguration",
      {{"settings", QJsonObject{{"compilationDatabaseChanges", QJsonObject{{path, entry}}}}}});
}

void Clangd::send_open(const QString& path, const QString& text) {
  link_.notify("textDocument/didOpen", {{"textDocument", QJsonObject{{"uri", uri_of(path)},
                                                                     {"languageId", "cpp"},
                                                                     {"version", ++last_version_},
                                                                     {"text", text}}}});
}

void Clangd::send_close(const QString& path) {
  link_.notify("textDocument/didClose", naming(path));
}

void Clangd::introduce(const QString& path, File& file) {
  const CompileCommands commands(desk_.workspace.target());
  if (passing_.erase(path) != 0) send_close(path);
  send_command(path, file.command = commands.for_file(path));
  send_open(path, file.text());
  file.version = last_version_;
  file.is_behind = false;

  // With no index of the project, that is how it comes to know where a header's functions are.
  const QString source = is_header(path) ? counterpart_of(path) : "";
  if (source.isEmpty() || files_.contains(source) || passing_.contains(source)) return;
  if (const auto text = read_source(source.toStdString())) {
    passing_.insert(source);
    send_command(source, commands.for_file(source));
    send_open(source, qt(*text));
  }
}

void Clangd::note_edit(const QString& path) {
  const auto file = files_.find(path);
  if (file == files_.end()) return;
  file->second.is_behind = true;
  after_edit_.start(typing_pause);
}

void Clangd::send_edits() {
  for (auto& [path, file] : files_) {
    if (!is_ready_ || !std::exchange(file.is_behind, false)) continue;
    file.version = ++last_version_;
    link_.notify("textDocument/didChange",
                 {{"textDocument", QJsonObject{{"uri", uri_of(path)}, {"version", file.version}}},
                  {"contentChanges", QJsonArray{QJsonObject{{"text", file.text()}}}}});
  }
}

void Clangd::follow_build() {
  if (desk_.workspace.is_building() || !std::exchange(is_build_awaited_, false) || !is_ready_)
    return;
  const CompileCommands commands(desk_.workspace.target());
  for (auto& [path, file] : files_) {
    if (auto now = commands.for_file(path); now != file.command)
      send_command(path, file.command = std::move(now));
  }
}

void Clangd::ask(const QString& method, const QString& path, QJsonObject params,
                 ServerLink::Answered answered) {
  if (!is_ready_ || !files_.contains(path)) return;
  send_edits();
  params["textDocument"] = naming(path).value("textDocument");
  link_.request("textDocument/" + method, params, std::move(answered));
}

void Clangd::take(const QString& method, const QJsonObject& params) {
  if (method != "textDocument/publishDiagnostics" || !params.contains("version")) return;
  const QString path = path_of_uri(params["uri"]);
  if (passing_.erase(path) != 0) return send_close(path);
  const auto file = files_.find(path);
  if (file != files_.end() && !file->second.is_behind &&
      params["version"].toInt() == file->second.version)
    diagnosed(path, params["diagnostics"].toArray());
}

}  // namespace magnetar::editor
