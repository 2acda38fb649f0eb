#include "authoring/settings/toml_text.hpp"
#include "core/toml.hpp"
#include "project/toml_fault.hpp"
#include "project/toml_keys.hpp"

namespace magnetar::authoring {
namespace {

Json without_parts(const toml::node& node, std::string_view spelling) {
  switch (node.type()) {
    case toml::node_type::table: return Json::object();
    case toml::node_type::array: return Json::array();
    case toml::node_type::boolean: return Json::boolean(node.as_boolean()->get());
    case toml::node_type::integer: return Json::integer(node.as_integer()->get());
    case toml::node_type::floating_point: return Json::real(node.as_floating_point()->get());
    default: return Json::string(node.is_string() ? node.as_string()->get() : spelling);
  }
}

void add(const TomlEntry& entry, const toml::node* node, TomlText& read) {
  const std::string_view spelling =
      std::string_view(read.text).substr(entry.value.begin, entry.value.end - entry.value.begin);
  Json* value = &read.root;
  for (const std::string& key : entry.path) {
    if (const toml::array* list = node->as_array()) {
      const std::size_t index = std::stoul(key);
      node = list->get(index);
      if (index == value->items.size()) value->push(without_parts(*node, spelling));
      value = &value->items[index];
    } else {
      node = node->as_table()->get(key);
      if (value->find(key) == nullptr) value->add(key, without_parts(*node, spelling));
      value = value->find(key);
    }
  }
}

}  // namespace

std::expected<TomlText, Diagnostic> read_toml(std::string text) try {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (std::optional<Diagnostic> key = find_overlong_key(text))
    return std::unexpected(std::move(*key));
  const toml::table table = toml::parse(text);
  const auto unquote = [](std::string_view key) {
    return std::string(toml::parse(std::string(key) + "=0").begin()->first.str());
  };
  TomlText read{outline_of_toml(text, unquote), std::move(text), Json::object()};
  for (const TomlEntry& entry : read.entries) add(entry, &table, read);
  return read;
} catch (const toml::parse_error& error) {
  const toml::source_position at = error.source().begin;
  return std::unexpected(explain_toml_fault(text, {at.line, at.column}, error.description()));
}

}  // namespace magnetar::authoring
