// Fills a symbol table from the files' definitions, and links heirs and instances to their origins.

#include <algorithm>

#include "authoring/files/relocation.hpp"
#include "authoring/language/scope.hpp"
#include "authoring/refactor/symbols.hpp"
#include "core/spelling.hpp"

namespace magnetar::authoring {
namespace {

using Kind = Symbol::Kind;

constexpr int deepest_prefab = 1000;

bool is_from_cpp(const NodeEntry& node) {
  return node.source.empty() || node.source.starts_with('/');
}

// A circle is an error of the project, and must not become one of ours.
void set_parent(Symbol& heir, Symbol* parent) {
  for (const Symbol* above = parent; above != nullptr; above = above->parent) {
    if (above == &heir) return;
  }
  heir.parent = parent;
  if (parent != nullptr) parent->heirs.push_back(&heir);
}

}  // namespace

SymbolTable::SymbolTable(std::span<SourceFile> sources, const Vocabulary& vocabulary) {
  add_built_in_types(vocabulary);
  add_built_in_nodes(vocabulary);
  for (SourceFile& source : sources) add_file(source);
  is_linked_.resize(symbols_.size());
  for (Symbol* file : files_) {
    if (file->definition == nullptr || !file->source->kind) continue;
    if (file->source->kind == AssetKind::blueprint)
      set_parent(*file, find("class", text_at(*file->definition, "extends")));
    if (file->source->kind == AssetKind::prefab || file->source->kind == AssetKind::scene)
      link_entity(*file, 0);
  }
  for (Symbol* file : files_) {
    if (file->definition != nullptr && file->source->kind == AssetKind::blueprint)
      join_overrides(*file);
  }
}

Symbol& SymbolTable::add(Kind kind, std::string name, Symbol* owner, Json* definition) {
  Symbol& symbol = symbols_.emplace_back(
      kind, std::move(name), owner != nullptr ? owner->source : nullptr, owner, definition);
  symbol.id = symbol.kin = static_cast<std::uint32_t>(symbols_.size() - 1);
  if (owner == nullptr) return symbol;
  if (definition != nullptr && kind != Kind::row && kind != Kind::entity)
    symbol.was = names_at(*definition, "was");
  owner->members.push_back(&symbol);
  owner->by_name[symbol.name].push_back(&symbol);
  for (const std::string& former : symbol.was) owner->by_name[former].push_back(&symbol);
  return symbol;
}

void SymbolTable::add_built_in_types(const Vocabulary& vocabulary) {
  std::vector<std::pair<Symbol*, const PinEntry*>> fields;
  for (const TypeEntry& entry : vocabulary.types()) {
    if (!entry.file.empty() || entry.kind == TypeEntry::Kind::asset) continue;
    const bool is_value = entry.kind <= TypeEntry::Kind::alias;
    Symbol& type = add(Kind::file, entry.name, nullptr);
    built_in_.emplace((is_value ? "type:" : "class:") + entry.name, &type);
    for (const std::string& value : entry.values) add(Kind::value, value, &type);
    for (const PinEntry& field : entry.fields)
      fields.emplace_back(&add(is_value ? Kind::field : Kind::variable, field.name, &type), &field);
  }
  for (const auto& [field, entry] : fields) field->type = type_from_cpp(entry->type);
  for (const AuthoredText& prefab : vocabulary.cpp_prefabs()) {
    const std::string name = last_part_of(prefab.file);
    built_in_.emplace("prefab:" + name, &add(Kind::file, name, nullptr));
  }
}

void SymbolTable::add_built_in_nodes(const Vocabulary& vocabulary) {
  for (const NodeEntry& node : vocabulary.nodes()) {
    if (!is_from_cpp(node)) continue;
    const NodeTypeName type(node.name);
    if (type.verb.empty()) nodes_.emplace(node.name, &node);
    Symbol* component = find_or_null(built_in_, "class:" + std::string(type.owner));
    if (type.verb != "call" || component == nullptr) continue;
    Symbol& method = add(Kind::function, std::string(type.member), component);
    for (const PinEntry& pin : node.inputs) {
      if (pin.name != "target")
        add(Kind::parameter, pin.name, &method).type = type_from_cpp(pin.type);
    }
    for (const PinEntry& pin : node.outputs)
      add(Kind::result, pin.name, &method).type = type_from_cpp(pin.type);
  }
}

void SymbolTable::add_file(SourceFile& source) {
  const auto [stem, bare, whole] = spellings_of(source.file);
  Symbol& file = add(Kind::file, stem, nullptr);
  file.source = &source;
  files_.push_back(&file);
  const std::string family = source.family + ':';
  by_path_[':' + source.file].push_back(&file);
  if (!source.family.empty()) {
    by_path_[family + whole].push_back(&file);
    by_path_[family + bare].push_back(&file);
    by_stem_[family + file.name].push_back(&file);
  }
  if (!source.root) return;
  Json& root = *(file.definition = &*source.root);
  if (!source.kind) return;
  file.was = names_at(root, "was");
  for (const std::string& former : file.was)
    by_former_name_.emplace(family + plain_spelling(former), &file);

  switch (*source.kind) {
    case AssetKind::scene: return add_entities(file, "entities");
    case AssetKind::prefab: return add_entities(file, "children");
    case AssetKind::structure: return add_list(file, "fields", Kind::field);
    case AssetKind::enumeration: return add_list(file, "values", Kind::value);
    case AssetKind::alias: file.type = TypeName(text_at(root, "type")); return;
    case AssetKind::table:
      file.type = TypeName(text_at(root, "row"));
      return add_list(file, "rows", Kind::row);
    default: break;
  }
  add_list(file, "variables", Kind::variable);
  for (const auto& [key, kind] : {std::pair("functions", Kind::function),
                                  {"macros", Kind::macro},
                                  {"dispatchers", Kind::dispatcher}}) {
    for (Json& definition : members_at(root, key))
      add_callable(file, kind, definition.key, definition);
  }
  for (Json& node : members_at(root, "nodes")) {
    if (const NodeTypeName type(text_at(node, "type")); type.verb == "event")
      add_callable(file, Kind::event, std::string(type.member), node);
  }
}

void SymbolTable::add_list(Symbol& owner, std::string_view key, Kind kind) {
  Json* list = owner.definition->find(key);
  if (list == nullptr) return;
  for (Json& item : list->items) {
    const bool is_listed = list->kind == json::Kind::array;
    if (is_listed && item.kind != json::Kind::string) continue;
    Symbol& symbol = add(kind, is_listed ? item.text : item.key, &owner, &item);
    if (!is_listed && kind != Kind::row)
      symbol.type = TypeName(item.kind == json::Kind::string ? item.text : text_at(item, "type"));
  }
}

void SymbolTable::add_callable(Symbol& owner, Kind kind, std::string name, Json& definition) {
  Symbol& callable = add(kind, std::move(name), &owner, &definition);
  add_list(callable, "params", Kind::parameter);
  add_list(callable, "returns", Kind::result);
  add_list(callable, "locals", Kind::local);
  if (kind == Kind::event && !flag_at(definition, "private")) {
    events_[callable.name].push_back(&callable);
    for (const std::string& former : callable.was) events_[former].push_back(&callable);
  }
  if (kind != Kind::macro) return;
  add_list(callable, "variables", Kind::variable);
  add_list(callable, "entries", Kind::entry);
  add_list(callable, "exits", Kind::exit);
  if (definition.find("exits") == nullptr && !flag_at(definition, "pure"))
    add(Kind::exit, "then", &callable);
}

void SymbolTable::add_entities(Symbol& owner, std::string_view key) {
  for (Json& child : members_at(*owner.definition, key))
    add_entities(add(Kind::entity, child.key, &owner, &child), "children");
}

void SymbolTable::join_overrides(Symbol& type) {
  for (Symbol* own : type.members) {
    if (type.parent == nullptr || !std::ranges::contains(callables, own->kind)) continue;
    if (Symbol* inherited = type.parent->member(callables, own->name)) join(*own, *inherited);
  }
  for (const std::string& name : names_at(*type.definition, "implements")) {
    const Symbol* interface = find("class", name);
    if (interface == nullptr) continue;
    for (Symbol* wanted : interface->members) {
      Symbol* given = type.member(callables, wanted->name);
      for (const std::string& former : wanted->was) {
        if (given == nullptr) given = type.member(callables, former);
      }
      if (given != nullptr) join(*given, *wanted);
    }
  }
}

// An entity's `parent` is what it starts as a copy of, so its children are found as members are.
void SymbolTable::link_entity(Symbol& entity, int depth) {
  if (is_linked_[entity.id] || depth > deepest_prefab) return;
  is_linked_[entity.id] = true;
  const Symbol* above = entity.owner != nullptr ? entity.owner->parent : nullptr;
  if (Symbol* overridden =
          above != nullptr ? above->member({Kind::entity}, entity.name) : nullptr) {
    set_parent(entity, overridden);
    join(entity, *overridden);
  } else if (Symbol* prefab = find("prefab", text_at(*entity.definition, "prefab"))) {
    if (prefab->definition != nullptr) link_entity(*prefab, depth + 1);
    set_parent(entity, prefab);
  }
  if (Symbol* graph = find("class", text_at(*entity.definition, "graph")))
    graph->prefabs.push_back(&entity);
  for (Symbol* child : entity.members) link_entity(*child, depth + 1);
}

}  // namespace magnetar::authoring
