#include "authoring/language/cpp_source.hpp"

#include <algorithm>
#include <ranges>

#include "core/ascii.hpp"
#include "core/files.hpp"

namespace magnetar::authoring {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_headers = 40;

bool is_in_name(char c) { return ascii::is_alphanumeric(c) || c == '_'; }

// Whether the name there follows a type, as in a declaration and unlike in a use or a comment.
bool is_declared_at(std::string_view text, std::size_t at, std::size_t length) {
  const std::size_t line = text.rfind('\n', at) + 1;
  const std::string_view before = text.substr(line, at - line);
  const std::size_t last = before.find_last_not_of(' ');
  const std::size_t next = text.find_first_not_of(' ', at + length);
  return last != std::string_view::npos && next != std::string_view::npos &&
         !is_in_name(before.back()) && std::string_view("(;={").contains(text[next]) &&
         (is_in_name(before[last]) || std::string_view(">&*").contains(before[last])) &&
         before.find_first_of("/(=") == std::string_view::npos &&
         std::ranges::count(before, '"') % 2 == 0 && !before.contains("return");
}

std::string statement_at(std::string_view text) {
  std::string statement;
  int depth = 0;
  for (const char c : text) {
    if (depth == 0 && (c == ';' || c == '{')) break;
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    const bool is_space = ascii::is_space(c);
    if (!is_space || (!statement.empty() && statement.back() != ' '))
      statement += is_space ? ' ' : c;
  }
  if (statement.ends_with(' ')) statement.pop_back();
  return statement;
}

// The one that counts is the last before the node's own declaration, or else the first.
std::optional<CppSource> declaration_in(std::string_view text, std::string_view name,
                                        std::uint32_t node_line) {
  std::optional<CppSource> found;
  for (auto at = text.find(name); at < text.size(); at = text.find(name, at + 1)) {
    if (!is_declared_at(text, at, name.size())) continue;
    const auto line = static_cast<std::uint32_t>(std::ranges::count(text.substr(0, at), '\n') + 1);
    if (found && line > node_line) break;
    found = {"", line, statement_at(text.substr(text.rfind('\n', at) + 1))};
  }
  return found;
}

// Each is named from some folder above the header.
void add_includes(const fs::path& header, std::string_view text, std::vector<fs::path>& headers) {
  constexpr std::string_view directive = "#include \"";
  for (const auto whole : text | std::views::split('\n')) {
    std::string_view line(whole);
    if (!line.starts_with(directive)) continue;
    line.remove_prefix(directive.size());
    for (fs::path folder = header.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
      const fs::path included = (folder / line.substr(0, line.find('"'))).lexically_normal();
      if (std::error_code ignored; !is_regular_file(included, ignored)) continue;
      if (!std::ranges::contains(headers, included)) headers.push_back(included);
      break;
    }
  }
}

}  // namespace

// A node is known by the first header that brings it, which may only include its own.
std::optional<CppSource> cpp_source_of(const NodeEntry& node) {
  if (!node.source.starts_with('/')) return std::nullopt;
  std::string_view name = std::string_view(node.cpp_name).substr(0, node.cpp_name.find('<'));
  name.remove_prefix(name.rfind(':') + 1);
  std::vector<fs::path> headers{node.source};
  for (std::size_t i = 0; !name.empty() && i < std::min(headers.size(), most_headers); ++i) {
    const fs::path header = headers[i];
    const std::string text = read_text(header).value_or("");
    if (const auto found = declaration_in(text, name, node.line))
      return CppSource{header, found->line, found->signature};
    add_includes(header, text, headers);
  }
  return CppSource{node.source, std::max(node.line, 1U), node.cpp_name};
}

}  // namespace magnetar::authoring
