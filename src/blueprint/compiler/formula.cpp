#include "blueprint/compiler/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/suggest.hpp"
#include "expression/expression.hpp"

namespace magnetar::compiler {
namespace {

using expression::Kind;
using expression::Term;

class Expansion {
 public:
  Expansion(Body& body, NodeId formula, const NameMap<Pin>& inputs, NodeTypes& types)
      : body_(body), source_(*body.nodes[formula].source), inputs_(inputs), types_(types) {}

  Pin expand(const expression::Expression& terms) {
    // A term before a dot may be an enum, or a node with several outputs.
    std::vector<const Term*> members(terms.size());
    for (const Term& term : terms) {
      if (term.kind == Kind::member) members[term.operands[0]] = &term;
    }
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const Term& term = terms[i];
      if (term.kind == Kind::member && settled_.contains(&term)) {
        pins_.push_back(pins_[term.operands[0]]);
      } else {
        pins_.push_back(pin_for(term, members[i]).value_or(Pin{.is_broken = true}));
      }
    }
    std::set<std::string_view> unused;
    for (const auto& [name, pin] : inputs_) {
      if (!used_.contains(name)) unused.insert(name);
    }
    for (const std::string_view name : unused) {
      body_.report({{}, &source_}, name,
                   {"the formula does not use this pin", "use it in the text, or remove it"},
                   Severity::warning);
    }
    return pins_.back();
  }

 private:
  std::nullopt_t fail(const Term& term, const Problem& found) {
    body_.report({{}, &source_, term.column}, "", found);
    return std::nullopt;
  }

  Pin literal(json::Kind kind, const std::string& text) {
    json::Value& value = body_.literals.emplace_back();
    value.kind = kind;
    value.text = text;
    return {.literal = &value};
  }

  // Each operand goes into the next input. The result is the output `output`.
  std::optional<Pin> add_node(const Term& term, const NodeType& type, std::string_view output) {
    if (type.info == nullptr) return std::nullopt;
    const std::vector<Slot>& slots = type.info->slots;
    Node node{type, &source_, term.column, std::vector<Pin>(slots.size())};
    std::size_t inputs = 0;
    std::size_t needed = 0;
    std::vector<std::string> outputs;
    std::optional<Pin> result;
    for (std::uint32_t i = 0; i < slots.size(); ++i) {
      if (slots[i].is_input()) {
        if (inputs < term.operands.size()) node.pins[i] = pins_[term.operands[inputs]];
        ++inputs;
        if (!slots[i].initial && !slots[i].defaults_to_self) needed = inputs;
      } else if (slots[i].is_output()) {
        outputs.push_back(slots[i].name);
        if (slots[i].name == output || (!result && std::ranges::contains(slots[i].was, output)))
          result = Pin{static_cast<NodeId>(body_.nodes.size()), i};
      }
    }
    if (term.operands.size() < needed || term.operands.size() > inputs) {
      return fail(term, {fmt::format("{} takes {} inputs, but is given {}", term.text, inputs,
                                     term.operands.size()),
                         "`magnetar nodes` lists its inputs"});
    }
    if (!result) {
      return fail(term, {fmt::format("{} has no output '{}'", term.text, output),
                         outputs.empty() ? "it gives nothing"
                                         : fmt::format("write {}(...).{}", term.text, outputs[0])});
    }
    body_.nodes.push_back(std::move(node));
    return result;
  }

  std::optional<Pin> enumerator(const TypeInfo& type, const Term& member) {
    settled_.insert(&member);
    // A node that passes the literal on, which is what gives it a type.
    NodeInfo& info = body_.infos.emplace_back(*types_.resolve("formula")->info);
    for (Slot& slot : info.slots) slot.type = &type;
    body_.nodes.push_back({{.form = Form::formula, .info = &info},
                           &source_,
                           member.column,
                           {literal(json::Kind::string, member.text), Pin()}});
    return Pin{static_cast<NodeId>(body_.nodes.size() - 1), 1};
  }

  std::optional<Pin> name(const Term& term, const Term* member) {
    if (const auto own = inputs_.find(term.text); own != inputs_.end()) {
      used_.insert(own->first);
      return own->second;
    }
    if (const Outcome<NodeType> variable = types_.resolve("get:" + term.text, source_.use)) {
      return add_node(term, *variable, "result");
    }
    const TypeInfo* type =
        member == nullptr ? nullptr : body_.types().named(term.text).value_or(nullptr);
    if (type != nullptr && type->kind == TypeKind::enumeration) {
      return enumerator(*type, *member);
    }
    if (!unknown_.insert(term.text).second) return std::nullopt;
    std::vector<std::string> names = types_.variable_names();
    for (const auto& [own, pin] : inputs_) names.push_back(own);
    const NodeInfo* node = body_.environment.catalogue.find_node(term.text);
    return fail(term,
                {fmt::format("unknown name '{}'", term.text),
                 node != nullptr && node->kind == NodeKind::data
                     ? fmt::format("to use the node, write {}(...)", term.text)
                     : suggest(term.text, names, "wire a pin of that name, or add a variable")});
  }

  std::optional<Pin> call(const Term& term, const Term* member) {
    // The graph's own pure function hides a library's node, but none that an operator spells.
    Outcome<NodeType> type = types_.resolve(term.text);
    if (!type || type->form == Form::declared) {
      const Outcome<NodeType> own = types_.resolve("call:" + term.text, source_.use);
      if (own && (!type || (own->info != nullptr && own->info->kind == NodeKind::data))) type = own;
    }
    if (!type) return fail(term, type.error());
    if (type->form == Form::make_array) {
      NodeInfo& info = body_.infos.emplace_back(*type->info);
      info.slots.erase(info.slots.begin(), info.slots.end() - 1);
      info.slots.insert(info.slots.begin(), term.operands.size(), type->info->slots.front());
      type->info = &info;
    }
    if (type->info == nullptr || type->info->kind != NodeKind::data ||
        type->form == Form::formula || type->form == Form::format) {
      return fail(term, {fmt::format("a formula cannot call {}", term.text),
                         "it can call data nodes only; wire this one's output into a pin"});
    }
    const bool picks_output =
        member != nullptr && std::ranges::any_of(type->info->slots, [&](const Slot& slot) {
          return slot.is_output() &&
                 (slot.name == member->text || std::ranges::contains(slot.was, member->text));
        });
    if (picks_output) settled_.insert(member);
    return add_node(term, *type, picks_output ? member->text : "result");
  }

  std::optional<Pin> pin_for(const Term& term, const Term* member) {
    switch (term.kind) {
      case Kind::integer:
      case Kind::real: return literal(json::Kind::number, term.text);
      case Kind::string: return literal(json::Kind::string, term.text);
      case Kind::boolean: return literal(json::Kind::boolean, term.text);
      case Kind::name: return name(term, member);
      case Kind::member: return add_node(term, types_.member(term.text), "result");
      default: return call(term, member);
    }
  }

  Body& body_;
  const graph::Node& source_;
  const NameMap<Pin>& inputs_;
  NodeTypes& types_;
  std::vector<Pin> pins_;          // what each term gives
  std::set<const Term*> settled_;  // members that their operand has seen to
  std::set<std::string_view> used_;
  std::set<std::string_view> unknown_;  // each is reported once
};

}  // namespace

void expand_formula(Body& body, NodeId formula, const NameMap<Pin>& inputs, NodeTypes& types) {
  const bool is_template = std::exchange(body.nodes[formula].form, Form::formula) == Form::format;
  Pin result{.is_broken = true};
  const json::Value* text = body.nodes[formula].source->source->find("text");
  if (text == nullptr || text->kind == json::Kind::null) {
    body.report(body.nodes[formula], "text",
                is_template
                    ? Problem{"a format needs its text", R"(add "text", such as "Score: {score}")"}
                    : Problem{"a formula needs its text", R"(add "text", such as "speed * 2")"});
  } else if (text->kind != json::Kind::string) {
    body.is_sound = false;  // it was reported when the file was read
  } else if (const auto terms =
                 (is_template ? expression::parse_template : expression::parse)(text->text)) {
    result = Expansion(body, formula, inputs, types).expand(*terms);
  } else {
    const expression::SyntaxError& error = terms.error();
    body.report({{}, body.nodes[formula].source, error.column}, "text",
                {error.message, error.hint});
  }
  body.nodes[formula].pins[0] = result;
}

}  // namespace magnetar::compiler
