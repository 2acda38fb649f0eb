#include "editor/code/clangd/compile_commands.hpp"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/cpp_compiler.hpp"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "editor/basics/text.hpp"

namespace magnetar::editor {
namespace {

QStringList source_suffixes() { return {"cpp", "cc", "cxx", "c"}; }

// CMake quotes for a shell, with double quotes and backslashes.
QStringList words_of(const QString& command) {
  QStringList words{""};
  bool is_quoted = false;
  for (qsizetype i = 0; i < command.size(); ++i) {
    if (command[i] == '"') {
      is_quoted = !is_quoted;
    } else if (command[i] == ' ' && !is_quoted) {
      words << "";
    } else {
      words.back() += command[command[i] == '\\' && i + 1 < command.size() ? ++i : i];
    }
  }
  words.removeAll("");
  return words;
}

}  // namespace

QString compiler_path() { return qt(cpp_compiler()); }

bool is_header(const QString& path) {
  return !source_suffixes().contains(QFileInfo(path).suffix());
}

QString counterpart_of(const QString& path) {
  const QFileInfo file(path);
  for (const QString& suffix :
       is_header(path) ? source_suffixes() : QStringList{"hpp", "h", "hh", "hxx"}) {
    const QFileInfo other(file.path() + '/' + file.completeBaseName() + '.' + suffix);
    if (other.isFile()) return other.filePath();
  }
  return {};
}

CompileCommands::CompileCommands(const Target& target) : root_(qt(target.root.native())) {
  const std::string bytes =
      read_bytes(target.cache_folder() / sources_folder / "build/compile_commands.json")
          .value_or("");
  for (const auto& value : QJsonDocument::fromJson(QByteArray::fromStdString(bytes)).array()) {
    const QJsonObject entry = value.toObject();
    QStringList words = words_of(entry["command"].toString());
    for (const char* option : {"-o", "-c"}) {
      if (const qsizetype at = words.lastIndexOf(option); at > 0 && at + 1 < words.size())
        words.remove(at, 2);
    }
    if (!words.isEmpty())
      built_.emplace_back(entry["file"].toString(), Command{entry["directory"].toString(), words});
  }
}

CompileCommands::Command CompileCommands::for_file(const QString& path) const {
  Command command{root_, {compiler_path().isEmpty() ? "clang++" : compiler_path()}};
  for (const std::string& flag : cpp_flags()) command.words << qt(flag);
  command.words << "-I" + root_ + '/' + sources_folder;
  // A CMakeLists.txt may have several targets. The plugin's is the one with its entry point.
  const QString counterpart = counterpart_of(path);
  for (int best = 0; const auto& [file, known] : built_) {
    const int fit = file == path                           ? 3
                    : file == counterpart                  ? 2
                    : file.endsWith("_library/plugin.cpp") ? 1
                                                           : 0;
    if (fit <= best) continue;
    best = fit;
    command = known;
  }
  if (is_header(path)) command.words << "-xc++-header";
  // Declarations expand to nothing, but where the plugin's entry point reads them.
  if (is_header(path) && path.startsWith(root_ + '/')) {
    command.words << "-DMAGNETAR_HEADER=\"\"" << "-include"
                  << qt(installation().root.native()) + "/include/magnetar/detail/entry_point.hpp";
  }
  command.words << path;
  return command;
}

}  // namespace magnetar::editor
