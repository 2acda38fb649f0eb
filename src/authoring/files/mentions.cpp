#include "authoring/files/mentions.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "authoring/files/relocation.hpp"
#include "authoring/json_edits.hpp"
#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "project/asset_index.hpp"
#include "project/watching/role.hpp"

namespace magnetar::authoring {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t longest_name = 1024;
constexpr std::array model_endings{".gltf"sv, ".obj"sv, ".mtl"sv};
// What is under these is prose, or names nothing outside the file.
constexpr std::array inner_keys{"format"sv, "doc"sv,   "comment"sv, "category"sv,
                                "was"sv,    "wires"sv, "next"sv,    "layout"sv};

void note(Mentions::Lines& lines, std::string_view name, std::uint32_t line) {
  if (!name.empty() && name.size() <= longest_name) lines.try_emplace(plain_spelling(name), line);
}

bool is_model(const std::string& file) {
  return std::ranges::contains(model_endings, ascii::lower_case(ending_of(file)));
}

void note_parts(Mentions::Lines& lines, std::string_view text, std::string_view separators,
                std::uint32_t line) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(separators, start), text.size());
    note(lines, text.substr(start, end - start), line);
  }
}

void note_literal(Mentions& found, std::string_view text, std::uint32_t line) {
  constexpr std::string_view prefix = "project:/";
  note(found.names, text.substr(text.starts_with(prefix) ? prefix.size() : 0), line);
}

void walk(const Json& value, std::string_view section, Mentions& found) {
  const std::uint32_t line = value.position.line;
  if (section == "components") note(found.names, value.key, line);
  if (value.kind == json::Kind::string) {
    note_literal(found, value.text, line);
    // As in "call:Door.open", "array<Door>" and a formula's "Mood.Calm".
    if (value.key == "type" || value.text.ends_with('>')) {
      const std::string_view text = value.text;
      note(found.names, text.substr(text.find(':') + 1), line);
      note_parts(found.names, text.substr(text.find(':') + 1), ".<>, ", line);
    }
    if (value.key == "text" && value.text.contains('.'))
      note_parts(found.names, value.text, " .,()[]<>=!+-*/&|?:", line);
  }
  // Such as a variable may have any name.
  const bool are_names = value.key == "variables" || value.key == "nodes" ||
                         value.key == "values" || value.key == "entities" ||
                         value.key == "children" || section == "components";
  for (const Json& item : value.items) {
    if (are_names || !std::ranges::contains(inner_keys, item.key)) walk(item, value.key, found);
  }
}

// A path runs to a quote, a bracket or the line's end, and in an MTL file may start at any space.
void note_paths(Mentions& found, std::string_view row, std::uint32_t line) {
  Mentions::Lines parts;
  note_parts(parts, row, "\"'<>/\\", line);
  for (std::string_view part : parts | std::views::keys) {
    while (part.contains('.')) {
      note(found.neighbours, part, line);
      part.remove_prefix(std::min(part.find(' '), part.size() - 1) + 1);
    }
  }
}

}  // namespace

bool may_have_mentions(const std::string& file) {
  const watching::Role role = watching::role_of(file, {.has_settings = true});
  return role == watching::Role::document || is_model(file) ||
         (role == watching::Role::code && !file.ends_with(".so"));
}

Mentions mentions_in(const std::string& file, std::string_view text) {
  Mentions found;
  if (asset_kind_of(file)) {
    const std::optional<Json> root = parse_json(text);
    if (root && root->kind == json::Kind::object) {
      found.former_names = names_at(*root, "was");
      walk(*root, "", found);
      return found;
    }
  }
  const bool is_art = is_model(file);
  for (std::uint32_t line = 0; const auto range : text | std::views::split('\n')) {
    const std::string_view row(range);
    ++line;
    if (is_art ? !row.starts_with('v') : row.contains("#include")) note_paths(found, row, line);
    if (is_art || (file == settings_file && !row.contains("start_scene"))) continue;
    const char quote = row.contains('"') ? '"' : '\'';
    for (bool is_quoted = true; const auto part : row | std::views::split(quote)) {
      is_quoted = !is_quoted;
      if (is_quoted) note_literal(found, std::string_view(part), line);
    }
  }
  return found;
}

}  // namespace magnetar::authoring
