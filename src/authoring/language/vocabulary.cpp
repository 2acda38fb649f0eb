#include "authoring/language/vocabulary.hpp"

#include <algorithm>

#include "core/spelling.hpp"
#include "reflect/built_in_names.hpp"

namespace magnetar::authoring {
namespace {

using Kind = TypeEntry::Kind;

constexpr std::string_view plain_types[] = {"bool", "int",  "float", "string", "vec2",
                                            "vec3", "vec4", "quat",  "color",  "entity"};

const TypeEntry* find_type(const NameMap<const TypeEntry*>& types, std::string_view name) {
  const TypeEntry* as_spelt = find_or_null(types, unprefixed(name));
  return as_spelt != nullptr ? as_spelt : find_or_null(types, plain_spelling(name));
}

bool is_component(Kind kind) { return kind >= Kind::component && kind <= Kind::library; }

// A pattern counts only where the node says which types it is for.
bool pin_takes(const NodeEntry& node, const PinEntry& pin, const TypeName& type) {
  return pin.type == type.text() || (pin.type == "T" && !node.among.empty() && allows(node, type));
}

}  // namespace

bool allows(const NodeEntry& node, const TypeName& type) {
  return node.among.empty() || std::ranges::contains(node.among, type.text()) ||
         (type.head == "int" && std::ranges::contains(node.among, "float"));
}

void keep_cpp_of(const Vocabulary& last, live::Lexicon& lexicon) {
  const Vocabulary fresh(lexicon);
  for (const NodeEntry& node : last.nodes()) {
    const bool is_authored = !node.source.empty() && !node.source.starts_with('/');
    if (!is_authored && fresh.node(node.name) == nullptr) lexicon.nodes.push_back(node);
  }
  for (const TypeEntry& type : last.types()) {
    const TypeEntry* known =
        is_component(type.kind) ? fresh.component(type.name) : fresh.value_type(type.name);
    if (type.file.empty() && known == nullptr) lexicon.types.push_back(type);
  }
  for (const live::SettingsEntry& entry : last.settings()) {
    if (!std::ranges::contains(fresh.settings(), entry.table, &live::SettingsEntry::table))
      lexicon.settings.push_back(entry);
  }
}

// What the project defines comes last, and hides the rest.
Vocabulary::Vocabulary(live::Lexicon lexicon) : lexicon_(std::move(lexicon)) {
  nodes_.reserve(lexicon_.nodes.size());
  for (const NodeEntry& entry : lexicon_.nodes) {
    const auto [known, is_new] = nodes_.emplace(entry.name, &entry);
    if (!is_new && !entry.source.empty() && !entry.source.starts_with('/')) known->second = &entry;
    if (entry.converts && entry.inputs.size() == 1 && entry.outputs.size() == 1)
      implicit_.push_back(&entry);
  }
  for (const TypeEntry& entry : lexicon_.types) {
    const TypeEntry*& known = (is_component(entry.kind) ? components_ : value_types_)[entry.name];
    if (known == nullptr || known->file.empty()) known = &entry;
  }
}

const NodeEntry* Vocabulary::node(std::string_view name) const {
  if (const NodeEntry* as_spelt = find_or_null(nodes_, unprefixed(name))) return as_spelt;
  // In "call:Owner.member", only the owner is named as a file is.
  const std::size_t member = std::min(name.rfind('.'), name.size());
  return find_or_null(nodes_, plain_spelling(name.substr(0, member)).append(name.substr(member)));
}

const TypeEntry* Vocabulary::value_type(std::string_view name) const {
  return find_type(value_types_, name);
}

const TypeEntry* Vocabulary::component(std::string_view name) const {
  return find_type(components_, name);
}

const TypeEntry* Vocabulary::type_in(std::string_view file) const {
  const auto found = std::ranges::find(lexicon_.types, file, &TypeEntry::file);
  return found == lexicon_.types.end() ? nullptr : &*found;
}

TypeName Vocabulary::meaning_of(std::string_view spelling) const {
  return resolved(TypeName(spelling));
}

TypeName Vocabulary::resolved(TypeName type) const {
  type.head = std::string(unprefixed(type.head));
  if (type.is_container()) {
    for (TypeName& argument : type.arguments) argument = resolved(std::move(argument));
    return type;
  }
  for (TypeName& argument : type.arguments) argument.head = std::string(unprefixed(argument.head));
  const TypeEntry* entry = value_type(type.head);
  const bool is_alias = entry != nullptr && entry->kind == Kind::alias && !entry->values.empty();
  return is_alias ? TypeName(entry->values[0]) : type;
}

bool Vocabulary::knows(const TypeName& type) const {
  if (type.is_container())
    return std::ranges::all_of(type.arguments, [&](const TypeName& part) { return knows(part); });
  if (type.arguments.size() == 1)
    return type.head == "asset" || (type.head == "ref" && component(type.arguments[0].head));
  return std::ranges::contains(plain_types, type.head) || value_type(type.head) != nullptr;
}

bool Vocabulary::flows(const TypeName& from, const TypeName& to) const {
  if (from == to || (from.head == "int" && to.head == "float")) return true;
  if (from.is_entity() && to.is_entity()) {
    if (from.arguments.empty() || to.arguments.empty()) return true;
    const TypeEntry* given = component(from.arguments[0].head);
    return given != nullptr && std::ranges::contains(given->ancestors, to.arguments[0].head);
  }
  return std::ranges::any_of(implicit_, [&](const NodeEntry* node) {
    return node->inputs[0].type == from.text() && node->outputs[0].type == to.text();
  });
}

const NodeEntry* Vocabulary::converter(const TypeName& from, const TypeName& to) const {
  const TypeEntry* given = value_type(from.head);
  if (to.head == "string") return node("to_string");
  if (to.head == "bool" && from.is_entity()) return node("is_valid");
  if (to.head == "int" && given != nullptr && given->kind == Kind::enumeration)
    return node("enum_to_int");
  const auto converts = [&](const NodeEntry& node) {
    const auto result = std::ranges::find(node.outputs, "result", &PinEntry::name);
    const auto needs_value = [](const PinEntry& pin) { return pin.initial.empty(); };
    return node.kind == NodeKind::data && !node.inputs.empty() && result != node.outputs.end() &&
           std::none_of(node.inputs.begin() + 1, node.inputs.end(), needs_value) &&
           (node.inputs[0].type != "T" || result->type != "T") &&
           pin_takes(node, node.inputs[0], from) && pin_takes(node, *result, to);
  };
  for (const std::string& name :
       {"to_" + to.head, "parse_" + to.head, std::string("parse_vector")}) {
    if (const NodeEntry* named = node(name); named != nullptr && converts(*named)) return named;
  }
  const auto found = std::ranges::find_if(lexicon_.nodes, [&](const NodeEntry& node) {
    return (node.name.contains("_to_") || node.name.contains("_from_")) && converts(node);
  });
  return found == lexicon_.nodes.end() ? nullptr : &*found;
}

Json Vocabulary::default_of(const TypeName& type) const {
  if (type.head == "bool") return Json::boolean(false);
  if (type.head == "int") return Json::integer(0);
  if (type.head == "float") return Json::real(0);
  if (type.head == "string") return Json::string("");
  if (type.is_container()) return Json::array();
  if (!type.lanes().empty()) {
    Json lanes = Json::array();
    lanes.items.assign(type.lanes().size(), Json::integer(0));
    if (type.head == "quat" || type.head == "color") lanes.items.back() = Json::integer(1);
    return lanes;
  }
  const TypeEntry* entry = value_type(type.head);
  if (entry != nullptr && entry->kind == Kind::structure) return Json::object();
  if (entry != nullptr && entry->kind == Kind::enumeration && !entry->values.empty())
    return Json::string(entry->values[0]);
  return {};
}

std::vector<std::string> Vocabulary::choices_for(const TypeName& type) const {
  const TypeEntry* entry = value_type(type.text());
  std::vector<std::string> names(type.head == "asset" ? 1 : 0);
  if (entry != nullptr) names.append_range(entry->values);
  return names;
}

Json Vocabulary::by_present_name(Json value, const TypeName& type) const {
  const TypeEntry* entry = value_type(type.head);
  if (entry == nullptr || entry->kind != Kind::enumeration ||
      std::ranges::contains(entry->values, value.text))
    return value;
  for (const PinEntry& renamed : entry->fields) {
    if (std::ranges::contains(renamed.was, value.text)) value.text = renamed.name;
  }
  return value;
}

std::vector<std::string> Vocabulary::type_names() const {
  std::vector<std::string> names(std::begin(plain_types), std::end(plain_types));
  for (const TypeEntry& entry : lexicon_.types) {
    if (entry.is_hidden || entry.kind == Kind::library) continue;
    names.push_back(is_component(entry.kind) ? "ref<" + entry.name + ">" : entry.name);
  }
  return names;
}

}  // namespace magnetar::authoring
