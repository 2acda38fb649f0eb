// Usages in definitions, types, literals and scenes.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "authoring/refactor/usage_finder.hpp"

#include "core/ascii.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::string_view project_prefix = "project:/";

std::string key_of_typing(std::string_view file, std::string_view graph, std::string_view node,
                          std::string_view pin, std::uint32_t column) {
  return fmt::format("{}\n{}\n{}\n{}\n{}", file, graph, node, pin, column);
}

using ascii::trimmed;

}  // namespace

UsageFinder::UsageFinder(SymbolTable& symbols, const Vocabulary& vocabulary,
                         std::span<const live::Typing> typings)
    : symbols_(symbols), vocabulary_(vocabulary) {
  for (const live::Typing& typing : typings) {
    const auto& [file, graph, node, pin, column, type] = typing;
    typings_[key_of_typing(file, graph, node, pin, column)].push_back(&typing);
  }
}

std::vector<Usage> UsageFinder::find() && {
  for (Symbol* file : symbols_.files()) {
    if (file->definition != nullptr) in_file(*file);
  }
  return std::move(usages_);
}

Json* UsageFinder::string_at(Json& owner, std::string_view key) {
  Json* value = owner.find(key);
  return value != nullptr && value->kind == json::Kind::string ? value : nullptr;
}

Symbol* UsageFinder::note(Stretch at, Symbol* symbol) {
  if (symbol == nullptr) return nullptr;
  note_doubt(at);
  usages_.back().symbol = symbol;
  return symbol;
}

void UsageFinder::note_doubt(Stretch at) {
  Usage& usage = usages_.emplace_back(here_);
  usage.site = at.site;
  usage.offset = static_cast<std::uint32_t>(at.text.data() - at.site.text().data());
  usage.length = static_cast<std::uint32_t>(at.text.size());
  usage.spelling = at.spelling;
  usage.is_quoted = at.is_quoted;
}

Symbol* UsageFinder::note_file(Stretch at, std::string_view family) {
  return note(at, symbols_.find(family, at.text));
}

bool UsageFinder::with_types(std::string_view node, std::string_view pin, std::uint32_t column,
                             const std::function<void(const TypeName&)>& use) {
  const auto found = typings_.find(key_of_typing(
      file_->source->file, graph_ == file_ ? event_graph : graph_->name, node, pin, column));
  if (found == typings_.end()) return false;
  const Usage outer = here_;
  here_.is_inferred = true;
  here_.is_contested = found->second.size() > 1;
  for (const live::Typing* typing : found->second) use(TypeName(typing->type));
  here_ = outer;
  return true;
}

void UsageFinder::in_file(Symbol& file) {
  here_ = {.file = file_ = &file};
  graph_ = nullptr;
  Json& root = *file.definition;
  const std::optional<AssetKind> kind = file.source->kind;
  if (!kind) return in_settings(root);
  if (kind == AssetKind::scene || kind == AssetKind::prefab) return in_entity(file);
  if (Json* type = string_at(root, kind == AssetKind::table ? "row" : "type"))
    in_type(text_of(*type));
  if (Json* parent = string_at(root, "extends")) note_file(text_of(*parent), "class");
  if (Json* interfaces = root.find("implements")) {
    for (Json& name : interfaces->items) note_file(text_of(name), "class");
  }
  if (Json* defaults = root.find("defaults"); defaults != nullptr && file.parent != nullptr)
    in_fields(*defaults, *file.parent);
  for (Symbol* member : file.members) in_definition(*member);
  if (kind == AssetKind::blueprint) in_graph(file);
}

void UsageFinder::in_definition(Symbol& symbol) {
  if (symbol.definition == nullptr) return;
  Json& definition = *symbol.definition;
  const Usage outer = here_;
  Stretch name = definition.key == symbol.name ? key_of(definition) : text_of(definition);
  if (symbol.kind == Kind::event) {
    here_.graph = file_;
    here_.node = &definition;
    name = text_of(*definition.find("type"));
    name.text = name.text.substr(name.text.size() - symbol.name.size());
  }
  const bool has_graph = symbol.kind == Kind::function || symbol.kind == Kind::macro;
  if (has_graph) here_.graph = graph_ = &symbol;
  note(name, &symbol);
  usages_.back().is_definition = true;

  if (symbol.kind == Kind::row) {
    in_literal(definition, file_->type);
  } else if (symbol.kind <= Kind::result || symbol.kind == Kind::field) {
    Json* type =
        definition.kind == json::Kind::string ? &definition : string_at(definition, "type");
    if (type != nullptr) in_type(text_of(*type));
    Json* initial = definition.find("default");
    if (initial != nullptr && symbol.type.head == "any" && symbol.owner->kind == Kind::macro) {
      in_value(*initial, {}, &symbol);
    } else if (initial != nullptr) {
      in_literal(*initial, symbol.type);
    }
  }
  for (Symbol* member : symbol.members) in_definition(*member);
  if (has_graph) in_graph(symbol);
  here_ = outer;
}

void UsageFinder::in_entity(Symbol& entity) {
  Json& definition = *entity.definition;
  if (entity.kind == Kind::entity) {
    note(key_of(definition), &entity);
    usages_.back().is_definition = entity.parent == nullptr || entity.parent->kind == Kind::file;
  }
  if (Json* prefab = string_at(definition, "prefab")) note_file(text_of(*prefab), "prefab");
  if (Json* graph = string_at(definition, "graph")) note_file(text_of(*graph), "class");
  for (Json& component : members_at(definition, "components")) {
    const Symbol* type = note_file(key_of(component), "class");
    type != nullptr ? in_fields(component, *type) : in_unknown(component);
  }
  for (Symbol* child : entity.members) in_entity(*child);
}

void UsageFinder::in_settings(Json& root) {
  if (Json* start = string_at(root, "start_scene")) note_file(text_of(*start), "scene");
  for (const live::SettingsEntry& entry : vocabulary_.settings()) {
    if (Json* table = root.find(entry.table))
      in_literal(*table, symbols_.type_from_cpp(entry.type));
  }
}

void UsageFinder::in_type(Stretch at) {
  std::string_view applied;  // the word before the last "<", if that is what this follows
  for (std::string_view rest = at.text; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of("<>,"), rest.size());
    const std::string_view word = trimmed(rest.substr(0, end));
    const bool opens = rest.substr(end).starts_with('<');
    if (!opens && !word.empty() && applied != "asset")
      note_file(part_of(at, word), applied == "ref" ? "class" : "type");
    applied = opens ? word : "";
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

void UsageFinder::in_literal(Json& literal, const TypeName& type) {
  if (literal.kind == json::Kind::string) return in_word(text_of(literal), literal.text, type);
  if (!literal.is_container()) return;
  const TypeName& meant = symbols_.meaning_of(type);
  if (!meant.is_container()) {
    if (literal.kind == json::Kind::array) return;
    const Symbol* named = symbols_.find("type", meant.head);
    return named != nullptr ? in_fields(literal, *named) : in_unknown(literal);
  }
  for (Json& item : literal.items) {
    if (meant.head != "map") {
      in_literal(item, meant.arguments[0]);
    } else if (item.items.size() == 2) {
      for (const int i : {0, 1}) in_literal(item.items[i], meant.arguments[i]);
    }
  }
}

// `word` is what the stretch says, less any escapes.
void UsageFinder::in_word(Stretch at, std::string_view word, const TypeName& type) {
  const TypeName& meant = symbols_.meaning_of(type);
  if (meant.head == "asset" && meant.arguments.size() == 1) {
    note(at, symbols_.find(meant.arguments[0].head, word));
  } else if (meant.is_entity()) {
    in_entity_path(at);
  } else if (meant.head == "string") {
    if (!at.text.starts_with(project_prefix))
      return note_doubt({at.site, at.text, Spelling::as_text});
    note({at.site, at.text.substr(project_prefix.size()), Spelling::path, at.is_quoted},
         symbols_.find("", word.substr(project_prefix.size())));
  } else if (const Symbol* named = symbols_.find("type", meant.head)) {
    note(at, named->member({Kind::value}, word));
  }
}

void UsageFinder::in_fields(Json& literal, const Symbol& owner) {
  if (literal.kind != json::Kind::object) return;
  for (Json& member : literal.items) {
    const Symbol* field =
        note(key_of(member), owner.member({Kind::variable, Kind::field}, member.key));
    if (field != nullptr) in_literal(member, field->type);
  }
}

// In a graph, a path starts at each of the prefabs whose graph that is.
void UsageFinder::in_entity_path(Stretch at) {
  std::vector<Symbol*> reached =
      file_->source->family == "class" ? file_->prefabs : std::vector{file_};
  for (const auto range : at.text | std::views::split('/')) {
    const std::string_view name(range);
    for (Symbol*& entity : reached) entity = entity->member({Kind::entity}, name);
    std::erase(reached, nullptr);
    if (reached.empty()) return;
    for (Symbol* entity : reached) symbols_.join(*reached[0], *entity);
    note(part_of(at, name), reached[0]);
  }
}

void UsageFinder::in_unknown(Json& literal) {
  if (literal.kind == json::Kind::string) note_doubt(text_of(literal));
  for (Json& item : literal.items) {
    if (literal.kind == json::Kind::object) note_doubt(key_of(item));
    in_unknown(item);
  }
}

std::vector<Usage> find_usages(SymbolTable& symbols, const Vocabulary& vocabulary,
                               std::span<const live::Typing> typings) {
  return UsageFinder(symbols, vocabulary, typings).find();
}

}  // namespace magnetar::authoring
