#pragma once

#include <QStringList>
#include <vector>

#include "project/target.hpp"

namespace magnetar::editor {

// The compiler that builds a project's C++.
QString compiler_path();

// How any file would be compiled, going by a trusted project's last build. That may not have had
// the file, or may not have been yet.
class CompileCommands {
 public:
  struct Command {
    QString folder;
    QStringList words;

    bool operator==(const Command&) const = default;
  };

  explicit CompileCommands(const Target& target);

  // `path` is absolute.
  [[nodiscard]] Command for_file(const QString& path) const;

 private:
  QString root_;
  std::vector<std::pair<QString, Command>> built_;  // by file, each without its input and output
};

bool is_header(const QString& path);
// The source file of the same name beside a header, or the other way round. Empty if there is none.
QString counterpart_of(const QString& path);

}  // namespace magnetar::editor
