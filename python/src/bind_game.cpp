#include <nanobind/stl/tuple.h>

#include "bindings.hpp"
#include "definitions.hpp"
#include "failure.hpp"
#include "values.hpp"

namespace magnetar::python {
namespace {

using namespace nb::literals;
using Use = OpenGame::Use;

void translate(const std::exception_ptr& thrown, void*) {
  constexpr const char* names[] = {
      "TypeError", "ValueError", "OverflowError",   "LookupError",    "Error",      "LoadError",
      "RunError",  "SaveError",  "ExpressionError", "StaleViewError", "ClosedError"};
  try {
    std::rethrow_exception(thrown);
  } catch (const Failure& failure) {
    const auto home =
        nb::module_::import_(failure.kind < Raise::error ? "builtins" : "magnetar._errors");
    const nb::object type = home.attr(names[std::to_underlying(failure.kind)]);
    PyErr_SetObject(type.ptr(), to_python(failure.what()).ptr());
  }
}

std::filesystem::path path_of(const nb::bytes& encoded) {
  const std::string_view name(encoded.c_str(), encoded.size());
  if (name.contains('\0')) fail(Raise::value_error, "a path cannot hold a null byte");
  return name;
}

std::shared_ptr<OpenGame> load(const nb::bytes& encoded, bool is_native,
                               std::optional<std::uint64_t> seed,
                               std::optional<std::size_t> workers, bool vectorise,
                               std::int64_t step_budget) {
  const std::filesystem::path path = path_of(encoded);
  const nb::gil_scoped_release released;
  return std::make_shared<OpenGame>(
      path,
      GameOptions{.backend = is_native ? Backend::native : Backend::vm,
                  .step_budget = step_budget,
                  .vectorise = vectorise,
                  .workers = workers},
      seed);
}

void close(OpenGame& open) {
  if (open.is_closed()) return;
  Use use(open);
  open.begin_to_close();
  const nb::gil_scoped_release released;
  open.close(use);
}

template <auto Transfer>
void transfer(OpenGame& open, const nb::bytes& encoded) {
  const std::filesystem::path file = path_of(encoded);
  without_gil(open, [&](Use& use) {
    std::expected<void, std::string> done;
    open.advance(use, [&] { done = (use.game.*Transfer)(file); });
    if (!done) throw Failure(Raise::save_error, done.error());
  });
}

std::vector<std::pair<bool, nb::str>> take_output(OpenGame& open) {
  std::vector<std::pair<bool, nb::str>> lines;
  for (const auto& [is_log, text] : open.take_output()) lines.emplace_back(is_log, to_python(text));
  return lines;
}

void bind_life(nb::class_<OpenGame>& game) {
  game.def_static("load", &load, "path"_a, "is_native"_a, "seed"_a.none(), "workers"_a.none(),
                  "vectorise"_a, "step_budget"_a)
      .def("start",
           [](OpenGame& open) {
             without_gil(open, [&](Use& use) { open.advance(use, [&] { use.game.start(); }); });
           })
      .def("tick",
           [](OpenGame& open, std::int64_t most) {
             return without_gil(open, [&](Use& use) { return open.tick(use, most); });
           })
      .def("close", &close)
      .def("save", &transfer<&Game::save>)
      .def("load_save", &transfer<&Game::load_save>)
      .def("take_output", &take_output)
      .def("qualified_name",
           [](OpenGame& open, const std::string& component) {
             return qualified_name(pool_named(Use(open).world, component).type());
           })
      .def("define",
           [](OpenGame& open, const std::string& name, const std::vector<FieldDefinition>& fields) {
             define_component(Use(open).world, name, fields);
           });
}

void bind_state(nb::class_<OpenGame>& game) {
  game.def("tick_count", [](OpenGame& open) { return Use(open).world.tick_count(); })
      .def("delta_time", [](OpenGame& open) { return Use(open).world.delta_time(); })
      .def("wants_to_quit", [](OpenGame& open) { return Use(open).game.wants_to_quit(); })
      .def("hash", [](OpenGame& open) {
        return without_gil(open, [](Use& use) { return use.game.world_hash(); });
      });
}

}  // namespace
}  // namespace magnetar::python

NB_MODULE(_engine, module) {  // NOLINT(performance-unnecessary-value-param): the macro's own
  using namespace magnetar::python;
  // A world that is still open when Python exits is no fault.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  nb::class_<OpenGame> game(module, "Game");
  bind_life(game);
  bind_state(game);
  bind_entities(game);
  bind_calls(game);
  bind_programs(module);
}
