#include "authoring/refactor/project_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "authoring/files/relocation.hpp"
#include "core/suggest.hpp"
#include "reflect/built_in_names.hpp"
#include "reflect/types.hpp"

namespace magnetar::authoring {
namespace {

using Kind = Symbol::Kind;

// What is left of a spelling after a name and its dot or slash, if it starts with those.
std::optional<std::string_view> after(std::string_view name, std::string_view spelling) {
  if (!spelling.starts_with(name)) return std::nullopt;
  spelling.remove_prefix(name.size());
  if (spelling.empty()) return spelling;
  if (spelling.size() == 1 || (spelling[0] != '.' && spelling[0] != '/')) return std::nullopt;
  return spelling.substr(1);
}

void descend(const Symbol& symbol, std::string_view rest, std::vector<const Symbol*>& found) {
  if (rest.empty()) return found.push_back(&symbol);
  for (const Symbol* holder = &symbol; holder != nullptr; holder = holder->parent) {
    for (const Symbol* member : holder->members) {
      if (const auto left = after(member->name, rest)) descend(*member, *left, found);
    }
  }
}

std::vector<const Symbol*> all_named(const SymbolTable& symbols, std::string_view spelling) {
  std::vector<const Symbol*> found;
  for (const Symbol* file : symbols.files()) {
    for (const std::string& top : spellings_of(file->source->file)) {
      if (const auto rest = after(top, spelling)) descend(*file, *rest, found);
    }
  }
  if (!found.empty()) return found;
  spelling = unprefixed(spelling);
  for (const Symbol& top : symbols.all()) {
    if (!top.is_built_in() || top.owner != nullptr) continue;
    if (top.kind != Kind::file && top.kind != Kind::node) continue;
    if (const auto rest = after(top.name, spelling)) descend(top, *rest, found);
  }
  return found;
}

const Symbol* defined_at(const Symbol& symbol, const Path& path) {
  if (path_of(symbol) == path) return &symbol;
  for (const Symbol* member : symbol.members) {
    if (const Symbol* found = defined_at(*member, path)) return found;
  }
  return nullptr;
}

bool may_mean(const Usage& usage, Kind kind, const ProjectNames::Words& words) {
  const std::string_view whole = usage.site.text();
  const std::string_view text = whole.substr(usage.offset, usage.length);
  // It is a formula that cannot be parsed.
  if (usage.spelling == Usage::Spelling::in_formula && text == whole)
    return std::ranges::any_of(words, [&](const std::string& word) { return text.contains(word); });
  if (usage.spelling == Usage::Spelling::sent)
    return kind == Kind::parameter && words.contains(text);
  if (kind == Kind::entity) {
    return std::ranges::any_of(text | std::views::split('/'), [&](const auto& part) {
      return words.contains(std::string_view(part));
    });
  }
  if (!words.contains(text)) return false;
  if (usage.spelling == Usage::Spelling::as_text) return kind == Kind::row || kind == Kind::event;
  return kind == Kind::file || kind == Kind::field || kind == Kind::value;
}

}  // namespace

Reference reference_for(const Usage& usage) {
  Location place{usage.file->source->file, usage.site.value->position};
  if (usage.graph != nullptr)
    place.graph = usage.graph == usage.file ? event_graph : usage.graph->name;
  if (usage.node != nullptr) place.node = usage.node->key;
  return {std::move(place), usage.site.text(), usage.is_definition};
}

void sort_by_place(std::vector<Reference>& references) {
  std::ranges::stable_sort(references, {}, [](const Reference& one) {
    return std::tie(one.place.file, one.place.position.line, one.place.position.column);
  });
}

std::string to_text(const Location& place) {
  std::string text = place.file;
  for (const std::uint32_t number : {place.position.line, place.position.column}) {
    if (number != 0) text += fmt::format(":{}", number);
  }
  const bool has_graph = !place.graph.empty() && place.graph != event_graph;
  if (has_graph) text += fmt::format(": graph '{}'", place.graph);
  if (!place.node.empty()) text += fmt::format("{} node '{}'", has_graph ? ',' : ':', place.node);
  return text;
}

ProjectNames::ProjectNames(ProjectView seen)
    : view(std::move(seen)),
      sources(read_sources(view)),
      symbols(sources, *view.vocabulary),
      usages(find_usages(symbols, *view.vocabulary, view.typings)) {}

Outcome<const Symbol*> ProjectNames::named(std::string_view spelling) const {
  std::vector<const Symbol*> found = all_named(symbols, spelling);
  if (const std::size_t colon = spelling.find(':'); found.empty() && colon != std::string::npos) {
    found = all_named(symbols, spelling.substr(colon + 1));
    std::erase_if(found,
                  [&](const Symbol* one) { return noun_of(*one) != spelling.substr(0, colon); });
  }
  const auto head = [&](const Symbol* one) { return symbols.head_of(*one).id; };
  std::ranges::stable_sort(found, {}, head);
  found.erase(std::ranges::unique(found, {}, head).begin(), found.end());
  if (found.size() == 1) return found[0];

  std::vector<std::string> choices;
  if (found.empty()) {
    for (const Symbol& symbol : symbols.all()) choices.push_back(full_name_of(symbol));
    return problem(fmt::format("nothing is named '{}'", spelling),
                   suggest(spelling, choices, "write it like Door, Door.speed or Door.open.force"));
  }
  for (const Symbol* one : found) {
    choices.push_back(one->kind == Kind::file && !one->is_built_in()
                          ? one->source->file
                          : noun_of(*one) + ':' + full_name_of(*one));
  }
  return problem(fmt::format("{} things are named '{}'", found.size(), spelling),
                 fmt::format("write one of: {}", fmt::join(choices, ", ")));
}

const Symbol* ProjectNames::at(const std::string& file, const Path& path) const {
  const Symbol* top = symbols.find("", file);
  if (top == nullptr) return nullptr;
  if (const Symbol* defined = defined_at(*top, path)) return defined;
  const Json* type = top->definition != nullptr ? find(*top->definition, path / "type") : nullptr;
  // Of a class and its member, that is the last.
  for (const Usage& usage : usages | std::views::reverse) {
    if (usage.site.value == type && usage.symbol != nullptr) return usage.symbol;
  }
  return nullptr;
}

std::string ProjectNames::full_name_of(const Symbol& symbol) const {
  const Symbol* top = &symbol;
  while (top->owner != nullptr) top = top->owner;
  return spelling_of(symbol, symbols.name_of_file(*top));
}

std::vector<Reference> ProjectNames::references_to(const Symbol& symbol) const {
  const Symbol& head = symbols.head_of(symbol);
  std::set<std::pair<Site, std::uint32_t>> seen;
  std::vector<Reference> found;
  for (const Usage& usage : usages) {
    if (usage.symbol != nullptr && &symbols.head_of(*usage.symbol) == &head &&
        seen.emplace(usage.site, usage.offset).second)
      found.push_back(reference_for(usage));
  }
  sort_by_place(found);
  return found;
}

std::vector<Diagnostic> ProjectNames::doubts_about(const Symbol& symbol) const {
  const bool is_sent = symbol.kind == Kind::event
                           ? std::ranges::contains(usages, Usage::Spelling::sent, &Usage::spelling)
                           : symbol.kind == Kind::parameter && symbol.owner != nullptr &&
                                 symbol.owner->kind == Kind::event;
  // Otherwise no text can name it.
  if (!is_sent && (symbol.kind == Kind::event || symbol.kind == Kind::parameter))
    return doubts_about(Kind::function, {symbol.name});
  if (symbol.kind != Kind::file || symbol.is_built_in())
    return doubts_about(symbol.kind, {symbol.name});
  return doubts_about(Kind::file, {std::from_range, spellings_of(symbol.source->file)});
}

std::vector<Diagnostic> ProjectNames::doubts_about(Kind kind, const Words& words) const {
  std::vector<Diagnostic> doubts;
  for (const Usage& usage : usages) {
    if (usage.symbol != nullptr || !may_mean(usage, kind, words)) continue;
    doubts.push_back(
        {Severity::warning, reference_for(usage).place,
         fmt::format("'{}' may or may not refer to it", usage.site.text()),
         usage.spelling == Usage::Spelling::as_text || usage.spelling == Usage::Spelling::sent
             ? "that shows only as the game runs"
             : "nothing says what it means here"});
  }
  return doubts;
}

std::vector<Diagnostic> ProjectNames::faults() const {
  std::vector<Diagnostic> all;
  for (const SourceFile& source : sources) {
    if (source.fault) all.push_back(*source.fault);
  }
  return all;
}

}  // namespace magnetar::authoring
