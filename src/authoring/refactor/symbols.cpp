#include "authoring/refactor/symbols.hpp"

#include <algorithm>

#include "authoring/files/relocation.hpp"
#include "core/spelling.hpp"
#include "reflect/built_in_names.hpp"
#include "reflect/types.hpp"

namespace magnetar::authoring {
namespace {

using Kind = Symbol::Kind;

constexpr int deepest_alias = 100;

// With no family, the name is a path on disk.
std::string key_of(std::string_view family, std::string_view name) {
  return std::string(family).append(":").append(family.empty() ? name : plain_spelling(name));
}

std::span<Symbol* const> found_in(const NameMap<std::vector<Symbol*>>& table,
                                  std::string_view key) {
  const auto found = table.find(key);
  return found == table.end() ? std::span<Symbol* const>() : found->second;
}

const char* list_of(const Symbol& symbol) {
  switch (symbol.kind) {
    case Kind::variable: return "variables";
    case Kind::local: return "locals";
    case Kind::parameter: return "params";
    case Kind::result: return "returns";
    case Kind::function: return "functions";
    case Kind::event: return "nodes";
    case Kind::dispatcher: return "dispatchers";
    case Kind::macro: return "macros";
    case Kind::entry: return "entries";
    case Kind::exit: return "exits";
    case Kind::field: return "fields";
    case Kind::value: return "values";
    case Kind::row: return "rows";
    default:
      return symbol.owner->kind == Kind::file && symbol.source->kind == AssetKind::scene
                 ? "entities"
                 : "children";
  }
}

}  // namespace

Symbol* Symbol::own(Kinds kinds, std::string_view wanted, bool by_former_name) const {
  for (const Kind sought : kinds) {
    for (Symbol* found : found_in(by_name, wanted)) {
      if (found->kind == sought && (found->name != wanted) == by_former_name) return found;
    }
  }
  return nullptr;
}

Symbol* Symbol::member(Kinds kinds, std::string_view wanted) const {
  for (const bool by_former_name : {false, true}) {
    for (const Symbol* holder = this; holder != nullptr; holder = holder->parent) {
      if (Symbol* found = holder->own(kinds, wanted, by_former_name)) return found;
    }
  }
  return nullptr;
}

std::string noun_of(const Symbol& symbol) {
  constexpr std::array nouns{"type",  "variable",   "local",  "parameter", "result", "function",
                             "event", "dispatcher", "macro",  "entry",     "exit",   "field",
                             "value", "row",        "entity", "node"};
  if (symbol.kind != Kind::file || symbol.is_built_in())
    return nouns[std::to_underlying(symbol.kind)];
  const SourceFile& source = *symbol.source;
  if (source.kind) return std::string(name_of(*source.kind));
  return source.family.empty() ? "file" : source.family;
}

std::string spelling_of(const Symbol& symbol, std::string_view top) {
  if (symbol.owner == nullptr) return std::string(top);
  return spelling_of(*symbol.owner, top) + (symbol.owner->kind == Kind::entity ? '/' : '.') +
         symbol.name;
}

Path path_of(const Symbol& symbol) {
  if (symbol.owner == nullptr) return {};
  return path_of(*symbol.owner) / list_of(symbol) /
         (symbol.kind == Kind::event ? symbol.definition->key : symbol.name);
}

std::span<Symbol* const> SymbolTable::files_named(std::string_view family,
                                                  std::string_view name) const {
  const std::string key = key_of(family, name);
  const std::span<Symbol* const> by_path = found_in(by_path_, key);
  return by_path.empty() ? found_in(by_stem_, key) : by_path;
}

Symbol* SymbolTable::formerly(std::string_view family, std::string_view name) const {
  return find_or_null(by_former_name_, key_of(family, name));
}

Symbol* SymbolTable::find(std::string_view family, std::string_view name) const {
  if (family == "blueprint") family = "class";
  Symbol* from_cpp = find_or_null(built_in_, key_of(family, unprefixed(name)));
  if (from_cpp != nullptr && name.starts_with(built_in_prefix)) return from_cpp;
  const std::span<Symbol* const> own = files_named(family, name);
  if (!own.empty()) return own.size() == 1 ? own[0] : nullptr;
  return from_cpp != nullptr ? from_cpp : formerly(family, name);
}

std::string SymbolTable::name_of_file(const Symbol& file) const {
  if (file.is_built_in()) return file.name;
  const std::string& path = file.source->file;
  const std::string& family = file.source->family;
  if (family.empty()) return path;
  if (found_in(by_stem_, key_of(family, file.name)).size() == 1) return file.name;
  const std::string bare = spellings_of(path)[1];
  return files_named(family, bare).size() == 1 ? bare : path;
}

std::span<Symbol* const> SymbolTable::events_named(std::string_view name) const {
  return found_in(events_, name);
}

const NodeEntry* SymbolTable::built_in_node(std::string_view name) const {
  return find_or_null(nodes_, unprefixed(name));
}

Symbol& SymbolTable::built_in(Kind kind, std::string_view name) {
  Symbol*& known = built_in_[key_of(std::to_string(std::to_underlying(kind)), unprefixed(name))];
  if (known == nullptr) known = &add(kind, std::string(unprefixed(name)), nullptr);
  return *known;
}

TypeName SymbolTable::type_from_cpp(std::string_view spelling) const {
  TypeName type(spelling);
  const auto qualify = [&](this const auto& self, TypeName& part) -> void {
    if (built_in_.contains(key_of("type", part.head))) part.head.insert(0, built_in_prefix);
    if (!part.is_container()) return;
    for (TypeName& argument : part.arguments) self(argument);
  };
  qualify(type);
  return type;
}

const TypeName& SymbolTable::meaning_of(const TypeName& type) const {
  const TypeName* meant = &type;
  for (int depth = 0; depth < deepest_alias && meant->arguments.empty(); ++depth) {
    const Symbol* named = find("type", meant->head);
    if (named == nullptr || named->type.head.empty()) break;
    meant = &named->type;
  }
  return *meant;
}

const Symbol& SymbolTable::head_of(const Symbol& symbol) const {
  const Symbol* head = &symbol;
  while (head->kin != head->id) head = &symbols_[head->kin];
  return *head;
}

void SymbolTable::join(Symbol& one, Symbol& other) {
  const std::uint32_t first = head_of(one).id;
  const std::uint32_t second = head_of(other).id;
  const std::uint32_t head = std::min(first, second);
  if (first == second) return;
  one.kin = other.kin = symbols_[first].kin = symbols_[second].kin = head;
  for (Symbol* pin : one.members) {
    if (pin->kind != Kind::parameter && pin->kind != Kind::result) continue;
    if (Symbol* alike = other.own({pin->kind}, pin->name, false)) join(*pin, *alike);
  }
}

}  // namespace magnetar::authoring
