// Terms come after their operands, so one loop translates them all, and no depth takes any stack.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <variant>

#include "batch/language/functions.hpp"
#include "batch/language/refusal.hpp"
#include "batch/language/script.hpp"
#include "batch/language/view.hpp"
#include "core/suggest.hpp"

namespace magnetar::batch::language {
namespace {

using expression::Kind;
using expression::Term;

static_assert(std::to_underlying(Element::boolean) == std::to_underlying(Stored::boolean) &&
              std::to_underlying(Element::u32) == std::to_underlying(Stored::u32));

constexpr std::string_view constants[] = {"pi", "tau", "inf", "nan"};

// A name that is no part of the view, or one lane of it.
struct Variable {
  const Term* name;
  std::optional<std::size_t> lane;
};
// What a term stands for. It is read only once it is known not to be assigned to.
using Meaning = std::variant<Lanes, Place, Variable>;

struct Binding {
  Lanes value;
  bool is_input = false;
  bool is_used = false;
  std::uint32_t place = 0;  // where it is first assigned
};

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
  return result.ec == std::errc{} ? std::optional(number) : std::nullopt;
}

class Translator {
 public:
  Translator(const Script& script, Types& types) : script_(script), types_(types) {}

  Result<Translation> run() && {
    if (Result<void> bound = view_.bind(); !bound) return std::unexpected(std::move(bound.error()));
    Error::In in = Error::In::nothing;
    try {
      for (const Script::Input& input : script_.inputs) declare(input);
      in = Error::In::filter;
      read_filter();
      in = Error::In::text;
      read_text();
    } catch (Refusal& refusal) {
      if (in == Error::In::nothing) return std::unexpected(Error{refusal.message, refusal.hint});
      const bool is_in_text = in == Error::In::text;
      return std::unexpected(
          error_for(std::move(refusal), in, is_in_text ? script_.text : script_.filter));
    }
    for (const auto& [name, input] : bindings_) {
      if (!input.is_used) result_.unused_inputs.push_back(name);
    }
    for (auto& [field, store] : stores_) result_.stores.push_back(std::move(store));
    result_.sources = std::move(view_.sources);
    result_.named = std::move(view_.named);
    result_.is_random = draws_.has_any();
    result_.draw_count = draws_.count;
    return std::move(result_);
  }

 private:
  void declare(const Script::Input& input) {
    if (view_.find(input.name) || bindings_.contains(input.name)) {
      refuse(fmt::format("the input '{}' has the name of another, or of a part of the view",
                         input.name),
             "rename it");
    }
    Binding& binding = bindings_[input.name] = {.is_input = true};
    for (std::size_t i = 0; i < input.type.width; ++i) {
      const std::string name = input.type.width == 1 ? input.name : input.name + '.' + "xyzw"[i];
      const Lane lane = lane_of(static_cast<Stored>(input.type.element));
      binding.value.push_back(numbers_.loaded(recipe_.parameter(lane, name)));
    }
  }

  void read_filter() {
    const expression::Statements statements = parse(script_.filter);
    if (statements.ends.empty()) return;
    const Lanes value = read(statements, false);
    if (value.size() != 1 || numbers_.lane(value[0]) != Lane::boolean) {
      refuse(fmt::format("a filter must give a bool, but this gives {}",
                         value.empty() ? "nothing" : numbers_.describe(value)),
             value.size() > 1 ? "use any(...) or all(...)" : "end it with a comparison",
             statements.terms.back().column);
    }
    result_.filter = value[0];
  }

  void read_text() {
    const expression::Statements statements = parse(script_.text);
    if (statements.ends.empty()) {
      refuse("the batch expression is empty", "write one, such as Transform.position.y += 1");
    }
    result_.value = read(statements, true);
    if (!result_.value.empty() && !stores_.empty()) {
      refuse("this value is lost, since the statements before it store",
             "assign it to a field; or to work it out without storing, use a text of its own",
             statements.terms.back().column);
    }
  }

  // Gives the value of the last statement, unless that is an assignment.
  Lanes read(const expression::Statements& statements, bool may_store) {
    terms_ = statements.terms;
    meanings_.clear();
    may_store_ = may_store;
    for (const Term& term : terms_) {
      meanings_.push_back(at(term, [&] { return meaning_of(term); }));
      if (recipe_.values().size() > operation_limit) {
        refuse(fmt::format("by here it takes more than {} operations", operation_limit),
               "split it into several batch expressions", term.column);
      }
      const auto index = static_cast<std::uint32_t>(meanings_.size() - 1);
      if (term.kind != Kind::assignment && index != statements.ends.back() &&
          std::ranges::binary_search(statements.ends, index)) {
        refuse("this value is not used",
               term.text == "equals" ? "write = to assign"
                                     : "only the last statement may be an expression",
               term.column);
      }
    }
    const Lanes value = value_of(statements.ends.back());
    forget_temporaries();
    return value;
  }

  // One that is never read is most likely a misspelt alias.
  void forget_temporaries() {
    for (const auto& [name, binding] : bindings_) {
      if (binding.is_input || binding.is_used) continue;
      refuse(fmt::format("'{}' is not in the view, and is never used as a temporary", name),
             suggest(name, view_.names(), "to store, name a field, as in Mover.speed = 0"),
             binding.place);
    }
    std::erase_if(bindings_, [](const auto& entry) { return !entry.second.is_input; });
  }

  Meaning meaning_of(const Term& term) {
    switch (term.kind) {
      case Kind::integer:
        if (const auto number = number_in<std::int64_t>(term.text))
          return Lanes{recipe_.constant(*number)};
        return Lanes{recipe_.constant(*number_in<std::uint64_t>(term.text))};
      case Kind::real: return Lanes{numbers_.constant(*number_in<double>(term.text))};
      case Kind::boolean: return Lanes{recipe_.constant(term.text == "true")};
      case Kind::name:
        if (std::optional<Place> place = view_.find(term.text)) return std::move(*place);
        return Variable{&term};
      case Kind::member: return member(term);
      case Kind::assignment: assign(term); return {};
      default: return term.text == "array_get" ? element(term) : apply(term);
    }
  }

  Lanes apply(const Term& term) {
    std::vector<Lanes> arguments;
    arguments.reserve(term.operands.size());
    for (const std::uint32_t operand : term.operands) arguments.push_back(value_of(operand));
    return call({numbers_, draws_, term.text, arguments});
  }

  Meaning lane_of_term(std::uint32_t index, std::string_view letter) {
    const Meaning& whole = meanings_[index];
    if (const auto* place = std::get_if<Place>(&whole)) return view_.member_of(*place, letter);
    const Lanes value = value_of(index);
    const std::size_t lane = lane_named(letter, value.size());
    const auto* variable = std::get_if<Variable>(&whole);
    return variable != nullptr ? Meaning(Variable{variable->name, lane}) : Lanes{value[lane]};
  }

  Meaning member(const Term& term) { return lane_of_term(term.operands[0], term.text); }

  Meaning element(const Term& term) {
    if (term.operands.size() != 2) return apply(term);
    const std::size_t width = value_of(term.operands[0]).size();
    const Term& index = terms_[term.operands[1]];
    const std::size_t lane =
        index.kind == Kind::integer ? number_in<std::size_t>(index.text).value_or(width) : width;
    if (width == 1 || lane >= width) {
      refuse("only a vector has an index, which is a number from 0 up to its width",
             "write it like v[0] or v.x");
    }
    return lane_of_term(term.operands[0], std::string_view("xyzw").substr(lane, 1));
  }

  Field field_of(const Place& place, const Part& part) {
    return {view_.source_of(*place.component), part.offset, part.stored};
  }

  static std::string name_of(const Place& place, std::size_t lane) {
    return place.parts.size() == 1 ? place.path : place.lane(lane).path;
  }

  Lanes load(const Place& place) {
    place.require_value();
    Lanes lanes;
    for (const Part& part : place.parts) {
      const Field field = field_of(place, part);
      const auto stored = stores_.find(field);
      lanes.push_back(stored != stores_.end()
                          ? numbers_.reloaded(stored->second.value, part.stored)
                          : numbers_.loaded(recipe_.load(field, name_of(place, lanes.size()))));
    }
    return lanes;
  }

  Lanes load(const Variable& variable) {
    const std::string& name = variable.name->text;
    if (const auto found = bindings_.find(name); found != bindings_.end()) {
      found->second.is_used = true;
      return variable.lane ? Lanes{found->second.value[*variable.lane]} : found->second.value;
    }
    if (std::ranges::contains(constants, name)) return call({numbers_, draws_, name});
    refuse(fmt::format("unknown name '{}'", name), hint_for(name), variable.name->column);
  }

  std::string hint_for(const std::string& name) {
    for (const auto& [written, component] : view_.named) {
      if (component->find_field(name) == nullptr) continue;
      return fmt::format("write {}.{}, or give that an alias", batch::quoted(written),
                         batch::quoted(name));
    }
    if (types_.find_component(name).value_or(nullptr) != nullptr)
      return "add it to the view's with";
    if (is_function(name)) return fmt::format("to use the function, write {}(...)", name);
    std::vector<std::string> names = view_.names();
    for (const auto& [known, binding] : bindings_) names.push_back(known);
    return suggest(name, names, "give it as an input, or as an alias in the view");
  }

  Lanes value_of(std::uint32_t index) {
    const Meaning& meaning = meanings_[index];
    if (const auto* variable = std::get_if<Variable>(&meaning)) return load(*variable);
    const auto* place = std::get_if<Place>(&meaning);
    return place == nullptr ? std::get<Lanes>(meaning)
                            : at(terms_[index], [&] { return load(*place); });
  }

  void assign(const Term& term) {
    const Meaning& target = meanings_[term.operands[0]];
    if (std::holds_alternative<Lanes>(target)) {
      refuse("only a field or a temporary can be assigned to", "write == to compare");
    }
    const Lanes value = term.text.empty() ? value_of(term.operands[1]) : apply(term);
    if (const auto* place = std::get_if<Place>(&target)) {
      at(terms_[term.operands[0]], [&] { place->require_value(); });
      return store(*place, value);
    }
    const auto [name, lane] = std::get<Variable>(target);
    Binding& binding =
        bindings_.try_emplace(name->text, Binding{.place = name->column}).first->second;
    if (binding.is_input) {
      refuse(fmt::format("'{}' is an input, so it cannot be assigned to", name->text),
             "use a temporary of another name", name->column);
    }
    if (!lane) {
      binding.value = value;
      return;
    }
    require_fit("this lane", lane_of_value(binding.value), 1, value);
    binding.value[*lane] = numbers_.cast(lane_of_value(binding.value), value[0]);
  }

  [[nodiscard]] Lane lane_of_value(const Lanes& value) const { return numbers_.lane(value[0]); }

  void require_fit(std::string_view target, Lane lane, std::size_t width,
                   const Lanes& value) const {
    const Lane given = lane_of_value(value);
    const auto mismatch = [&](std::string_view wanted, std::string hint) {
      refuse(fmt::format("{} holds {}, but is given {}", target, wanted, numbers_.describe(value)),
             std::move(hint));
    };
    if (value.size() != 1 && value.size() != width) {
      mismatch(width == 1 ? "a single value" : fmt::format("a vector of {}", width),
               "pick a lane, as in v.x, or make a vector, as in vec3(v.x, v.y, 0)");
    }
    if (lane == Lane::boolean && given != lane) mismatch("a bool", "compare it with something");
    if (lane != Lane::boolean && given == Lane::boolean) {
      mismatch("a number", "to_int(condition) is 0 or 1");
    }
    if (!is_float(lane) && is_float(given)) {
      mismatch("an integer", fmt::format("nothing narrows by itself; write {}(...)",
                                         lane == Lane::u64 ? "to_unsigned" : "to_int"));
    }
  }

  void store(const Place& place, const Lanes& value) {
    if (!may_store_) refuse("a filter cannot store", "write == to compare");
    require_fit(place.path, lane_of(place.parts[0].stored), place.parts.size(), value);
    for (std::size_t i = 0; i < place.parts.size(); ++i) {
      const Part& part = place.parts[i];
      const Field field = field_of(place, part);
      Id lane = value[value.size() == 1 ? 0 : i];
      // An integer goes by way of a float that computes, as it does in a graph.
      if (is_float(lane_of(part.stored))) lane = numbers_.convert(numbers_.real, lane);
      stores_[field] = {field, numbers_.narrowed(lane, part.stored, part.saturates),
                        name_of(place, i)};
    }
  }

  const Script& script_;
  Types& types_;
  Translation result_;
  Recipe& recipe_ = result_.recipe;
  Numbers numbers_{recipe_, script_.precision};
  Draws draws_{numbers_};
  ViewNames view_{script_, types_};
  std::map<std::string, Binding> bindings_;
  std::map<Field, Translation::Store> stores_;

  // Of the text at hand.
  std::span<const Term> terms_;
  std::vector<Meaning> meanings_;
  bool may_store_ = false;
};

}  // namespace

std::optional<ValueType> Translation::type() const {
  if (value.empty()) return std::nullopt;
  return ValueType{static_cast<Element>(recipe[value[0]].lane),
                   static_cast<std::uint8_t>(value.size())};
}

Result<Translation> translate(const Script& script, Types& types) {
  return Translator(script, types).run();
}

Result<ValueType> field_type(std::string_view path, Types& types) {
  try {
    const Script outsider;
    const Place place = ViewNames(outsider, types).follow(path);
    place.require_value();
    return ValueType{static_cast<Element>(place.parts[0].stored),
                     static_cast<std::uint8_t>(place.parts.size())};
  } catch (Refusal& refusal) {
    return std::unexpected(error_for(std::move(refusal), Error::In::text, path));
  }
}

std::optional<ValueType> input_type(const TypeInfo& type) {
  switch (type.kind) {
    case TypeKind::boolean: return ValueType{Element::boolean};
    case TypeKind::integer: return ValueType{Element::i64};
    case TypeKind::real: return ValueType{Element::f64};
    case TypeKind::vector:
      return ValueType{Element::f64, static_cast<std::uint8_t>(type.lanes.size())};
    default: return std::nullopt;
  }
}

}  // namespace magnetar::batch::language
