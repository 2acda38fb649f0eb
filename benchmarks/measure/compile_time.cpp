#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "blueprint/vm/vm.hpp"
#include "host/project.hpp"
#include "large_class.hpp"
#include "magnetar/libraries/standard.hpp"
#include "measure.hpp"

namespace magnetar::measure {
namespace {

double compile_once(const std::string& text) {
  Diagnostics diagnostics;
  Catalogue catalogue;
  host::fill_catalogue(catalogue, std::vector{libraries::standard()}, diagnostics);
  GameWorld world(catalogue);
  runtime::Runtime runtime(world, 0, {});
  compiler::Environment environment{catalogue, {}, diagnostics};

  const auto start = std::chrono::steady_clock::now();
  const graph::Blueprint blueprint =
      graph::read_blueprint(text, "Large.bp.json", diagnostics).value();
  TypeInfo& type = catalogue.types.add_blueprint("Large");
  compiler::declare_class(blueprint, type, environment);
  std::optional<ir::Class> compiled = compiler::compile_class(type, environment);
  if (!compiled) throw std::runtime_error(diagnostics.text());
  const vm::Bytecode bytecode = vm::emit(std::move(*compiled), true);
  vm::install({&bytecode, 1}, runtime).value();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace

double compile_milliseconds(std::size_t nodes) {
  const std::string text = large_class(nodes);
  double best = compile_once(text);
  // Each size gets about as long, so that a slow spell of the machine cannot cover all its runs.
  for (std::size_t done = nodes; done < 300'000; done += nodes)
    best = std::min(best, compile_once(text));
  return best;
}

}  // namespace magnetar::measure
