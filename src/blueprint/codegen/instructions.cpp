// The C++ for each straight-line instruction.

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "blueprint/codegen/function_writer.hpp"
#include "blueprint/codegen/spelling.hpp"
#include "reflect/container_limits.hpp"

namespace magnetar::codegen {
namespace {

using ir::Op;

// Others are compared and hashed through their descriptors, since only those know their fields.
bool has_own_equality(const TypeInfo& type) { return type.kind < TypeKind::array; }

// `Map` itself refuses only one key too many, so its values must never be the first to fill up.
bool can_add_inline(const TypeInfo& map) {
  return has_own_equality(*map.key) && map.element->size() <= largest_array / most_keys;
}

std::string replaced(std::string text, std::string_view mark, const auto& make_replacement) {
  const std::size_t at = text.find(mark);
  return at == std::string::npos ? text : text.replace(at, mark.size(), make_replacement());
}

// A generous guess at the stack that a call takes, if a thousand of them might not fit.
std::optional<std::size_t> stack_to_check_for(const ir::Function& callee, bool is_optimised) {
  constexpr std::size_t largest_unchecked = 4096;
  constexpr std::size_t margin = std::size_t{256} << 10;
  std::size_t bytes = 0;
  for (const ir::Register& reg : callee.registers) bytes += reg.type->size() + sizeof(void*);
  if (!is_optimised || is_huge(callee)) bytes += 64 * length_of(callee);
  return bytes > largest_unchecked ? std::optional(bytes + margin) : std::nullopt;
}

}  // namespace

void FunctionWriter::write_instruction() {
  const Op op = instruction_->op;
  if (op == Op::call || op == Op::call_on) return write_call();
  if (op == Op::call_node) return write_node_call();
  if (op == Op::serve) return write_service();
  if (adds_to_container(op)) line("calling = {};", site());
  if (const std::optional<std::string> result = expression()) return assign(0, *result);
  write_statement();
}

std::optional<std::string> FunctionWriter::numeric_expression() {
  const Op op = instruction_->op;
  if (op < Op::add || op > Op::less_equal) return std::nullopt;
  const auto infix = [&](std::string_view sign) {
    return fmt::format("{} {} {}", value(1), sign, value(2));
  };
  if (op <= Op::divide && type(0).kind == TypeKind::real) {
    return infix(
        std::array{"+", "-", "*", "/"}[std::to_underlying(op) - std::to_underlying(Op::add)]);
  }
  switch (op) {
    case Op::less: return infix("<");
    case Op::less_equal: return infix("<=");
    case Op::invert: return "!" + value(1);
    case Op::lane:
      return fmt::format("{}.{}", value(1), type(1).lanes[static_cast<std::size_t>(integer(2))]);
    case Op::splat: return fmt::format("maths::splat<{}>({})", unit_.type_name(type(0)), value(1));
    case Op::equal:
    case Op::not_equal:
      if (has_own_equality(type(1))) return infix(op == Op::equal ? "==" : "!=");
      return fmt::format("{}{}.equal(&{}, &{})", op == Op::equal ? "" : "!",
                         unit_.descriptor(type(1)), stored(1), stored(2));
    default: break;
  }
  std::vector<std::string> inputs;
  for (std::size_t i = 1; i < instruction_->operands.size(); ++i) inputs.push_back(value(i));
  if (scope_.nature_of(*instruction_) == ir::Nature::effect) {
    inputs[1] = fmt::format("divisor(run, {}, {})", inputs[1], site());
  }
  return fmt::format("maths::{}({})", ir::info_of(op).name, fmt::join(inputs, ", "));
}

std::string FunctionWriter::map_lookup(bool is_writable) {
  // A reference to the fallback must outlive the statement.
  const std::string fallback = instruction_->op == Op::entry ? stored(3) : value(3);
  if (is_writable ? can_add_inline(type(1)) : has_own_equality(type(2))) {
    return is_writable ? fmt::format("{}.change({}, {})", value(1), value(2), fallback)
                       : fmt::format("value_or({}, {}, {})", value(1), value(2), fallback);
  }
  return fmt::format("*static_cast<{}{}*>(detail::{}_in_map({}, &{}, &{}, &{}))",
                     is_writable ? "" : "const ", unit_.type_name(type(0)),
                     is_writable ? "change" : "find", unit_.descriptor(type(1)), stored(1),
                     stored(2), stored(3));
}

std::string FunctionWriter::own_component() {
  const auto handed = std::ranges::find(handed_, &type(0));
  const std::string known =
      handed == handed_.end() ? "{}" : identifier(type(0).name, 'h', handed - handed_.begin());
  return fmt::format("find_own<{}>(run, {}, {}, {})", unit_.type_name(type(0)), known,
                     unit_.pool(type(0)), site());
}

std::string FunctionWriter::field_of(std::size_t owner) {
  return fmt::format("{}.{}", stored(owner),
                     unit_.field_name(scope_.symbols.fields[operand(owner + 1).index]));
}

std::optional<std::string> FunctionWriter::expression() {
  const auto index = [&] {
    return fmt::format("checked(run, {}, {}, {})", value(1), value(2), site());
  };
  switch (instruction_->op) {
    case Op::copy: return value(1);
    case Op::address: return "&" + stored(1);
    case Op::clear: return unit_.type_name(type(0)) + "()";
    case Op::array_length: return value(1) + ".size()";
    case Op::array_get: return fmt::format("{}[{}]", value(1), index());
    case Op::element: return fmt::format("&{}[{}]", value(1), index());
    case Op::writable_element: return fmt::format("&{}.change({})", value(1), index());
    case Op::map_get: return map_lookup(false);
    case Op::entry: return "&" + map_lookup(false);
    case Op::writable_entry: return "&" + map_lookup(true);
    case Op::map_values: return fmt::format("&{}.values()", value(1));
    case Op::self: return "run.context.self";
    case Op::component:
      return fmt::format("find<{}>(run, {}, {}, {})", unit_.type_name(type(0)), unit_.pool(type(0)),
                         value(2), site());
    case Op::own_component: return own_component();
    case Op::field:
    case Op::writable_field: return "&" + field_of(1);
    case Op::read_field:
      return scope_.symbols.fields[operand(2).index].field().storage == Storage::exact
                 ? field_of(1)
                 : fmt::format("detail::from_cpp({})", field_of(1));
    case Op::resume_point: return "std::exchange(run.resume_point, 0)";
    case Op::is_suspending: return "run.is_suspending";
    case Op::to_string:
      if (type(1).kind == TypeKind::integer)
        return fmt::format("String::from_integer({})", value(1));
      return fmt::format("to_string(run, {}, &{}, {})", unit_.descriptor(type(1)), stored(1),
                         site());
    default: return numeric_expression();
  }
}

void FunctionWriter::write_statement() {
  switch (instruction_->op) {
    case Op::concat:
      return line("if (!{}.join({}, {})) fail(run, Fault::too_long, {});", value(0), value(1),
                  value(2), site());
    case Op::array_set:
      return line("{0}.change(checked(run, {0}, {1}, {3})) = {2};", value(0), value(1), value(2),
                  site());
    case Op::array_push: return line("{}.push({});", value(0), value(1));
    case Op::map_set:
      if (can_add_inline(type(0))) return line("{}.set({}, {});", value(0), value(1), value(2));
      return line("detail::set_in_map({}, &{}, &{}, &{});", unit_.descriptor(type(0)), stored(0),
                  stored(1), stored(2));
    case Op::mark_changed: return line("{}.mark_changed();", register_name(operand(0).index));
    case Op::write_field:
      return scope_.symbols.fields[operand(1).index].field().storage == Storage::exact
                 ? line("{} = {};", field_of(0), value(2))
                 : line("detail::store({}, {});", field_of(0), value(2));
    case Op::enter: return line("steps.enter(depth + {}, {});", integer(0) + 1, site());
    case Op::step: return line("steps.take({});", site());
    case Op::check_step:
      return line("if ({} == 0) fail(run, Fault::zero_step, {});", value(0), site());
    default:
      return line("if ({0} < 0 || {0} >= {1}) fail(run, Fault::bad_exit, {2}, {0});", value(0),
                  value(1), site());
  }
}

void FunctionWriter::write_service() {
  const Request& request = scope_.symbols.requests[operand(0).index];
  declare_outputs();
  std::string operands;
  for (std::size_t i = 2; i < instruction_->operands.size(); ++i) operands += ", " + stored(i);
  line("run.depth = depth + {};", integer(1));
  line("steps.hand_over();");
  line("serve(run, {} /* {} */{});", unit_.request(*owner_.type, operand(0).index),
       service_names[std::to_underlying(request.service)], operands);
  line("steps.take_back();");
}

void FunctionWriter::write_call() {
  const ir::Member callee = scope_.symbols.functions[operand(0).index];
  const bool is_own = instruction_->op == Op::call;
  const std::size_t count = instruction_->operands.size();
  const bool returns = callee.function().results.size() == 1;
  const std::string depth = fmt::format("depth + {}", integer(1) + 1);
  std::string call =
      fmt::format("{}(run, {}, {}", unit_.function_name(callee),
                  !is_own ? value(2)
                  : callee.owner == owner_.type
                      ? "self"
                      : fmt::format("no_instance<{}>", unit_.type_name(*callee.owner)),
                  depth);
  for (std::size_t i = is_own ? 2 : 4; i < count - (returns ? 1 : 0); ++i) call += ", " + value(i);
  call += ")";

  line("steps.enter({}, {});", depth, site());
  if (const auto bytes = stack_to_check_for(unit_.body_of(callee), unit_.can_be_optimised)) {
    line("need_stack(run, {}, {});", *bytes, site());
  }
  line("steps.hand_over();");
  if (is_own && returns) {
    assign(count - 1, call);
  } else {
    declare_outputs();
    call = returns ? fmt::format("{} = {};", value(count - 1), call) : call + ";";
    if (!is_own) call = fmt::format("{{ const Visit visit(run, {}); {} }}", value(3), call);
    line("{}", call);
  }
  line("steps.take_back();");
}

void FunctionWriter::write_node_call() {
  std::vector<const Type*> types;
  for (std::size_t i = 2; i < instruction_->operands.size(); ++i) types.push_back(&type(i));
  const NodeInfo& node = scope_.symbols.nodes[operand(0).index]->for_types(types);
  unit_.headers.insert(node.header);
  std::string callee = node.cpp_name;
  std::vector<std::string> arguments;
  if (node.takes_context) arguments.emplace_back("run.context");
  std::string result = "$value";
  for (std::size_t i = 2; const Slot& slot : node.slots) {
    if (slot.role == Role::target) {
      unit_.type_name(type(i));
      callee =
          fmt::format("{}{}.{}", node.changes_component ? "" : "std::as_const", value(i), callee);
    } else if (slot.role == Role::result) {
      result = fmt::format("{} = {}", value(i), slot.argument);
    } else if (slot.role == Role::exit) {
      result = fmt::format("{} = static_cast<Int>($value)", value(i));
    } else {
      const bool is_generic = slot.type->is_generic();
      const std::string typed =
          replaced(slot.argument, "$type", [&] { return unit_.descriptor(type(i)); });
      arguments.push_back(
          replaced(typed, "$value", [&] { return is_generic ? stored(i) : value(i); }));
    }
    ++i;
  }
  declare_outputs();
  if (node.takes_context ||
      node.may(Effects::reads_world | Effects::writes_world | Effects::writes_self)) {
    integer(1) == 0 ? line("run.depth = depth;") : line("run.depth = depth + {};", integer(1));
  }
  line("calling = {};", site());
  const std::string call = replaced(
      result, "$value", [&] { return fmt::format("{}({})", callee, fmt::join(arguments, ", ")); });
  // The standard nodes are trusted, and many of them are too small to bear it.
  unit_.notes_calls && !node.header.starts_with("blueprint/nodes/")
      ? line("{{ const Noted noted(run, calling); {}; }}", call)
      : line("{};", call);
}

}  // namespace magnetar::codegen
