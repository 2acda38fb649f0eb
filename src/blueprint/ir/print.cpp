#include "blueprint/ir/print.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "json/write.hpp"
#include "reflect/value_json.hpp"

namespace magnetar::ir {
namespace {

// A name as it is, or in quotes if it could be taken for something else.
std::string word(std::string_view name) {
  const bool is_simple = std::ranges::all_of(name, [](char letter) {
    return ascii::is_alphanumeric(letter) || letter == '_' || letter == '.' || letter == ':';
  });
  return is_simple ? std::string(name) : json::write_line(json::Value::string(name));
}

std::string print_operand(const Scope& scope, Operand operand) {
  const Symbols& symbols = scope.symbols;
  const std::uint32_t index = operand.index;
  switch (operand.space) {
    case Space::reg: {
      const std::string& name = scope.registers[index].name;
      return fmt::format("%{}{}{}", index, name.empty() ? "" : "_", word(name));
    }
    case Space::variable: return "self." + word(scope.owner.fields[index].name);
    case Space::constant: return json::write_line(to_json(symbols.constants[index]));
    case Space::field: return "." + word(symbols.fields[index].field().name);
    case Space::component: return word(symbols.components[index]->name);
    case Space::node: return word(symbols.nodes[index]->name);
    case Space::request: {
      const Request& request = symbols.requests[index];
      const std::string_view service = service_names[std::to_underlying(request.service)];
      if (request.is_point()) return fmt::format("{} {}", service, index + 1);
      if (request.event != nullptr) return fmt::format("{} {}", service, word(request.event->name));
      if (request.owner == nullptr) return std::string(service);
      const bool is_of_function = request.names_function();
      return fmt::format(
          "{} {}", service,
          word(request.owner->name +
               (is_of_function ? "." + request.owner->functions[request.function].name : "")));
    }
    default: {
      const Member member = symbols.functions[index];
      return word(member.owner->name + "." + member.function().name);
    }
  }
}

std::string print_typed(const Scope& scope, Operand operand) {
  return fmt::format("{}: {}{}", print_operand(scope, operand), scope.type_of(operand).name,
                     scope.is_reference(operand) ? "&" : "");
}

}  // namespace

std::string print_heading(const Scope& scope) {
  std::vector<std::string> params;
  std::vector<std::string> results;
  params.reserve(scope.signature.params.size());
  results.reserve(scope.signature.results.size());
  for (std::uint32_t i = 0; i < scope.signature.params.size(); ++i) {
    params.push_back(print_typed(scope, {Space::reg, Access::read, i}));
  }
  for (const ParameterInfo& result : scope.signature.results) results.push_back(result.type->name);
  return fmt::format("{} {}({}){}{}",
                     scope.signature.kind == FunctionKind::function ? "function" : "event",
                     word(scope.signature.name), fmt::join(params, ", "),
                     results.empty() ? "" : " -> ", fmt::join(results, ", "));
}

std::string print_instruction(const Scope& scope, std::string_view name, std::uint32_t site,
                              std::span<const Operand> operands, std::span<const BlockId> targets) {
  std::vector<std::string> written;
  std::vector<std::string> read;
  for (const Operand operand : operands) {
    if (operand.is_read()) {
      read.push_back(print_operand(scope, operand));
    } else {
      written.push_back(print_typed(scope, operand));
    }
  }
  const std::string text =
      fmt::format("{}{}{}{}{}{}{}", fmt::join(written, ", "), written.empty() ? "" : " = ", name,
                  read.empty() ? "" : " ", fmt::join(read, ", "), targets.empty() ? "" : " -> ",
                  fmt::join(targets, ", "));
  return fmt::format("{:<68} ; {}", text, word(scope.symbols.sites[site].node));
}

std::string print(const Class& compiled) {
  std::string text = fmt::format("class {}\n", word(compiled.type->name));
  for (std::size_t i = 0; i < compiled.functions.size(); ++i) {
    const Scope scope = scope_of(compiled, i);
    text += fmt::format("\n{}\n", print_heading(scope));
    for (std::size_t id = 0; const Block& block : compiled.functions[i].blocks) {
      text += fmt::format("{}:\n", id++);
      for (const Instruction& instruction : block.code) {
        text += fmt::format("  {}\n",
                            print_instruction(scope, info_of(instruction.op).name, instruction.site,
                                              instruction.operands, instruction.targets));
      }
    }
  }
  return text;
}

}  // namespace magnetar::ir
