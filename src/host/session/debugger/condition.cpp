#include "host/session/debugger/condition.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "blueprint/vm/vm.hpp"
#include "host/compile.hpp"
#include "json/write.hpp"

namespace magnetar::host {
namespace {

constexpr std::int64_t step_budget = 1'000'000;

std::string in_quotes(const std::string& text) {
  return json::write_line(json::Value::string(text));
}

std::string library_for(const std::string& formula, std::span<const Request::Item> params) {
  std::string declared;
  for (const Request::Item& param : params) {
    declared += fmt::format("{}{}: {}", declared.empty() ? "" : ", ", in_quotes(param.name),
                            in_quotes(qualified_name(*param.type)));
  }
  return fmt::format(R"({{"format": "library/1", "functions": {{"holds": {{
    "pure": true, "params": {{{}}}, "returns": {{"result": "bool"}}, "nodes": {{
      "start": {{"type": "entry", "next": {{"then": "done"}}}},
      "condition": {{"type": "formula", "text": {}}},
      "done": {{"type": "return", "wires": {{"result": "condition"}}}}}}}}}}}})",
                     declared, in_quotes(formula));
}

// Only these need no class but the one that asks.
bool stands_alone(const vm::Bytecode& compiled) {
  return compiled.symbols.functions.empty() &&
         std::ranges::none_of(compiled.symbols.requests, &Request::names_function);
}

}  // namespace

Condition::Condition(GameWorld& world) : runtime_(world, step_budget, nullptr) {}

std::expected<std::unique_ptr<Condition>, std::string> Condition::compile(
    const std::string& formula, std::span<const Request::Item> params, Project& project,
    GameWorld& world) {
  compiler::Environment& environment = project.environment;
  Diagnostics others = std::exchange(environment.diagnostics, {});
  TypeInfo& type = project.catalogue.types.add_blueprint("the condition");
  type.is_library = type.is_hidden = true;
  std::optional<vm::Bytecode> compiled;
  if (const auto library = graph::read_blueprint(library_for(formula, params), "",
                                                 environment.diagnostics, graph::Form::library)) {
    compiler::declare_class(*library, type, environment);
    compiled = compile_again(project, type, {});
    environment.sources.erase(&type);
  }
  const Diagnostics found = std::exchange(environment.diagnostics, std::move(others));
  for (const Diagnostic& diagnostic : found.all()) {
    if (diagnostic.severity == Severity::error) return std::unexpected(diagnostic.message);
  }
  if (!compiled || !stands_alone(*compiled))
    return std::unexpected("it cannot call a blueprint's function");

  std::unique_ptr<Condition> condition(new Condition(world));
  return vm::install({&*compiled, 1}, condition->runtime_).transform([&] {
    condition->installed_ = condition->runtime_.class_of(type);
    return std::move(condition);
  });
}

std::expected<bool, std::string> Condition::holds(Entity self, std::vector<void*> arguments) {
  bool result = false;
  arguments.push_back(&result);
  runtime::Runtime::Running running(runtime_, {.entity = self}, {step_budget, 0});
  // A library has no instance, and reads none.
  if (installed_->code->run(running.activation, 0, installed_, arguments.data())) return result;
  std::string why;
  for (const auto& [key, record] : runtime_.faults.take_records()) {
    if (record.diagnostic.severity == Severity::error) why = record.diagnostic.message;
  }
  return std::unexpected(std::move(why));
}

}  // namespace magnetar::host
