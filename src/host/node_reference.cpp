#include "host/node_reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "reflect/catalogue_json.hpp"

namespace magnetar::host {
namespace {

// Users' text as a table's cell shows it.
std::string escaped(std::string_view text, std::string_view marks = "\\`*_[]<>|&#") {
  std::string out;
  for (const char letter : text) {
    if (marks.contains(letter)) out += '\\';
    out += letter == '\n' || letter == '\r' ? ' ' : letter;
  }
  return out;
}

std::string code(std::string_view text) {
  std::string fence = "`";
  while (text.contains(fence)) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", escaped(text, "|"));
}

std::string describe_types(const Types& types) {
  std::string text = "\n## Types\n\n| Type | Is | Holds |\n|---|---|---|\n";
  for (const TypeInfo& type : types.all()) {
    if ((type.kind != TypeKind::structure && type.kind != TypeKind::enumeration) ||
        &type == &types.wake || type.is_hidden)
      continue;
    std::vector<std::string> parts;
    parts.reserve(type.enumerators.size() + type.fields.size());
    for (const auto& [name, number] : type.enumerators) parts.push_back(code(name));
    for (const FieldInfo& field : type.fields)
      parts.push_back(code(field.name + ": " + field.type->name));
    text += fmt::format("| {} | {} | {} |\n", code(type.name), escaped(type.doc),
                        fmt::join(parts, ", "));
  }
  return text;
}

// Every struct or component has these, so the page describes them once.
bool goes_without_saying(const NodeInfo& node) {
  const std::string_view verb = std::string_view(node.name).substr(0, node.name.find(':'));
  return node.component != nullptr && verb != "get" && verb != "call" &&
         (node.component->kind == TypeKind::structure || node.component->is_declared);
}

std::string doc_of_component(const Types& types, const std::string& category) {
  for (const TypeInfo& type : types.all()) {
    if (type.kind != TypeKind::component || type.name != category || type.doc.empty()) continue;
    return escaped(type.doc) + "\n\n";
  }
  return "";
}

}  // namespace

std::string node_reference(Catalogue& catalogue) {
  std::string text =
      "# Nodes\n\n"
      "Written by `magnetar nodes --markdown`; edit the declarations, not this page.\n\n"
      "A line gives the inputs, then after `->` the outputs, then in brackets the execution "
      "outputs. A node\n"
      "with none of those is a data node. A capital letter stands for any type, and `&` marks a "
      "place.\n\n"
      "A component from C++ has a `set:` for each `get:` below, and `has:`, `cast:`, `find:`, "
      "`find_all:`,\n`add:` and `remove:`.\n";
  std::string category;
  for (const NodeInfo& node : palette(catalogue)) {
    if (goes_without_saying(node)) continue;
    if (std::exchange(category, node.category) != node.category) {
      text += fmt::format("\n## {}\n\n{}| Node | Does |\n|---|---|\n", escaped(category),
                          doc_of_component(catalogue.types, category));
    }
    text += fmt::format("| {} | {} |\n", code(signature_text(node)), escaped(node.doc));
  }
  return text + describe_types(catalogue.types);
}

}  // namespace magnetar::host
