#include "editor/code/new_component.hpp"
#include "project/links.hpp"

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/files.hpp"
#include "editor/basics/text.hpp"
#include "editor/code/text/language.hpp"
#include "editor/desk.hpp"

namespace magnetar::editor {
namespace {

constexpr const char* lists_file = "src/CMakeLists.txt";

constexpr const char* header = R"(#pragma once

#include <magnetar/node.hpp>
#include <magnetar/world.hpp>

namespace game {

struct @ {
  double speed = 1;
  double distance = 0;

  void tick(const magnetar::Context& /*context*/, double delta_time) {
    distance += speed * delta_time;
  }
  void reset() { distance = 0; }
};

// Scenes and graphs can use what is declared here, once this file is saved.
MAGNETAR_DECLARE(component<@>("@", "Keeps count of how far it has come.")
                     .field<&@::speed>("speed", "In metres a second.")
                     .field<&@::distance>("distance", "In metres.")
                     .method(execution_node<&@::reset>("reset", "Starts again."))
                     .on<&@::tick>(magnetar::events::on_tick));

}  // namespace game
)";

std::string header_name_for(QString name) {
  static const QRegularExpression gap("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
  return name.replace(gap, "_").toLower().toStdString() + ".hpp";
}

// With the header among those of its `magnetar_plugin`. Nothing if it has no such call.
std::optional<std::string> with_header(const std::string& lists, const std::string& name) {
  QString text = qt(lists);
  QString code;
  Carry carry;
  for (QString line : text.split('\n')) {
    for (const Token& token : scan_line(Language::cmake, line, carry)) {
      if (token.kind == Token::Kind::comment || token.kind == Token::Kind::text)
        line.replace(token.start, token.length, QString(token.length, ' '));
    }
    code += line + '\n';
  }
  const QRegularExpressionMatch call =
      QRegularExpression(R"(\b(?i:magnetar_plugin)\s*\([^)]*)").match(code);
  if (!call.hasMatch()) return std::nullopt;
  const auto find = [&](const QString& word) {
    return QRegularExpression("\\b" + word + "\\b").match(call.captured());
  };
  // Headers are named from its FOLDER.
  const QString word = (find("FOLDER").hasMatch() ? "${CMAKE_CURRENT_SOURCE_DIR}/" : "") + qt(name);
  const QRegularExpressionMatch headers = find("HEADERS");
  return (headers.hasMatch() ? text.insert(call.capturedStart() + headers.capturedEnd(), ' ' + word)
                             : text.insert(call.capturedEnd(), " HEADERS " + word))
      .toStdString();
}

// Without a CMakeLists.txt, every header that declares something is built.
void add_to_lists(Desk& desk, const std::string& name) {
  Workspace& workspace = desk.workspace;
  std::error_code ignored;
  if (!is_regular_file(workspace.target().root / lists_file, ignored)) return;
  desk.show({lists_file});
  const Document* lists = workspace.find(lists_file);
  const auto text = lists != nullptr ? with_header(lists->text(), name) : std::nullopt;
  if (!text) {
    return workspace.refused({fmt::format("{} is not built yet", name),
                              fmt::format("add it to the HEADERS in {}", lists_file)});
  }
  const bool has_other_edits = lists->is_modified();
  workspace.change(lists_file, [&](Document& edited) { edited.set_text("Add " + name, *text); });
  has_other_edits ? desk.say(qt(fmt::format("Save {} to have {} built.", lists_file, name)))
                  : void(workspace.save(lists_file));
}

}  // namespace

Outcome<void> create_component(Desk& desk, const std::string& name) {
  const Target& target = desk.workspace.target();
  if (!target.has_settings)
    return problem("only a project can have C++", "make one with File, New Project");
  if (!QRegularExpression("\\A[A-Z][A-Za-z0-9_]{0,79}\\z").match(qt(name)).hasMatch())
    return problem("it needs a name like HealthBar: a capital, and then letters, digits or _", "");
  const authoring::Vocabulary& known = *desk.workspace.vocabulary();
  if (known.component(name) != nullptr || known.value_type(name) != nullptr)
    return problem(fmt::format("the project has a '{}' already", name), "");
  const std::string header_name = header_name_for(qt(name));
  const std::string file = fmt::format("{}/{}", sources_folder, header_name);
  std::error_code ignored;
  if (desk.workspace.find(file) != nullptr || exists(symlink_status(target.root / file, ignored)))
    return problem(fmt::format("the project has a {} already", file), "");
  if (Outcome<void> inside = check_links(target, file); !inside) return inside;
  create_directories(target.root / sources_folder, ignored);
  const std::string text = QString(header).replace('@', qt(name)).toStdString();
  if (const auto written = write_atomically(target.root / file, text); !written)
    return problem(fmt::format("{} {}", file, written.error()), "");
  add_to_lists(desk, header_name);
  desk.show({file, {9, 3}});
  return {};
}

}  // namespace magnetar::editor
