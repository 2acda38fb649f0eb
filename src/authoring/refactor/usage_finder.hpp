#pragma once

// What the files that find usages share.

#include <span>

#include "authoring/refactor/usages.hpp"
#include "core/name_index.hpp"
#include "expression/expression.hpp"

namespace magnetar::authoring {

class UsageFinder {
 public:
  UsageFinder(SymbolTable& symbols, const Vocabulary& vocabulary,
              std::span<const live::Typing> typings);

  std::vector<Usage> find() &&;

 private:
  using Kind = Symbol::Kind;
  using Spelling = Usage::Spelling;

  // Part of a site, which is a view into its text.
  struct Stretch {
    Site site;
    std::string_view text;
    Spelling spelling = Spelling::plain;
    bool is_quoted = false;
  };
  // Whose members a node's pins are named after.
  struct Pins {
    Symbol* owner = nullptr;
    std::optional<Kind> inputs;
    std::optional<Kind> outputs;
    std::optional<Kind> entries;
    std::optional<Kind> exits;
    const Symbol* variable = nullptr;  // that it gets or sets, or the field
    const NodeEntry* built_in = nullptr;
  };
  class Formula;

  static Stretch key_of(Json& member) { return {{&member, true}, member.key}; }
  static Stretch text_of(Json& value) { return {{&value}, value.text}; }
  static Stretch part_of(Stretch whole, std::string_view part) {
    return {whole.site, part, whole.spelling, whole.is_quoted};
  }
  // Null unless it is a string.
  static Json* string_at(Json& owner, std::string_view key);

  // In usages.cpp. These give back the symbol, which may be null.
  Symbol* note(Stretch at, Symbol* symbol);
  Symbol* note_file(Stretch at, std::string_view family);
  void note_doubt(Stretch at);
  void in_file(Symbol& file);
  void in_definition(Symbol& symbol);
  void in_entity(Symbol& entity);
  void in_settings(Json& root);
  void in_type(Stretch at);
  void in_literal(Json& literal, const TypeName& type);
  void in_word(Stretch at, std::string_view word, const TypeName& type);
  void in_fields(Json& literal, const Symbol& owner);
  void in_entity_path(Stretch at);
  void in_unknown(Json& literal);
  // Calls `use` with each type that the compiler has found there. Gives whether there is any.
  bool with_types(std::string_view node, std::string_view pin, std::uint32_t column,
                  const std::function<void(const TypeName&)>& use);

  // In usages_in_graphs.cpp.
  void in_graph(Symbol& graph);
  Pins in_node_type(Json& node);
  Pins in_member_node(Stretch at, std::string_view verb);
  void in_node(Json& node, const Pins& pins);
  void in_wire(Json& wire, bool is_execution);
  void in_value(Json& literal, const Pins& pins, const Symbol* pin);
  bool in_name_literal(Json& literal, const Pins& pins);
  void in_sending(Json& node);
  Symbol& sent(std::string_view event);
  Symbol& sent(std::string_view event, const std::string& parameter);
  Symbol* of_class(Symbol::Kinds kinds, std::string_view name) const;
  Symbol* in_variable(Stretch at, bool sets);
  Symbol* in_member(Stretch at, Symbol::Kinds kinds);
  // What comes out of a wire, as far as declarations say.
  [[nodiscard]] TypeName type_of_wire(const Json& wire) const;

  // In usages_in_formulas.cpp.
  void in_formula(Json& node, bool is_template);
  void in_batch(Json& node);

  SymbolTable& symbols_;
  const Vocabulary& vocabulary_;
  NameMap<std::vector<const live::Typing*>> typings_;  // by file, graph, node, pin and column
  NameMap<Symbol*> sent_;  // by an event's name, or that, a dot and a parameter's
  std::vector<Usage> usages_;
  Usage here_;  // what the next will have in common with the last
  Symbol* file_ = nullptr;
  Symbol* graph_ = nullptr;
  NameIndex<Pins> nodes_;  // of that graph
};

}  // namespace magnetar::authoring
