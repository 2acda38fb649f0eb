#include <nanobind/stl/tuple.h>

#include "batch/fields.hpp"
#include "bindings.hpp"
#include "definitions.hpp"
#include "entities.hpp"
#include "failure.hpp"

namespace magnetar::python {
namespace {

using namespace nb::literals;
using Use = OpenGame::Use;

// A number's path within its component, its offset, its type, and whether a store saturates.
using Number = std::tuple<std::string, std::size_t, std::string, bool>;

// Each field with its numbers. A string or a container has none.
std::vector<std::pair<std::string, std::vector<Number>>> describe(OpenGame& open,
                                                                  const std::string& component) {
  const TypeInfo& type = pool_named(Use(open).world, component).type();
  std::vector<std::pair<std::string, std::vector<Number>>> fields;
  for (const FieldInfo& field : type.fields) {
    if (field.is_node_state) continue;
    std::vector<Number>& numbers = fields.emplace_back(field.name, std::vector<Number>()).second;
    for (const batch::Part& part : batch::parts_of(field).value_or(std::vector<batch::Part>()))
      numbers.emplace_back(part.path, part.offset, batch::name_of(part.stored), part.saturates);
  }
  return fields;
}

Row<std::uint64_t> spawn_many(OpenGame& open, std::size_t count,
                              const std::optional<std::string>& prefab,
                              const std::vector<std::string>& components) {
  return row_of(without_gil(open, [&](Use& use) {
    std::vector<Entity> spawned(count);
    spawn(use.world, prefab, components, spawned);
    return spawned;
  }));
}

void add(OpenGame& open, const Ids& ids, const std::vector<std::string>& components) {
  without_gil(open, [&](Use& use) { add_components(use.world, components, entities_in(ids)); });
}

void remove(OpenGame& open, const Ids& ids, const std::string& component) {
  without_gil(open, [&](Use& use) {
    Pool& pool = pool_named(use.world, component);
    if (&pool == &use.world.transforms)
      fail(Raise::value_error, "every entity keeps its Transform");
    for (const Entity entity : entities_in(ids)) {
      if (Pool* holder = pool.holder_of(entity)) use.world.doom(entity, *holder);
    }
  });
}

void destroy(OpenGame& open, const Ids& ids) {
  without_gil(open, [&](Use& use) {
    for (const Entity entity : entities_in(ids)) use.world.destroy(entity);
  });
}

bool has(OpenGame& open, std::uint64_t id, const std::string& component) {
  const Use use(open);
  const Pool* holder = pool_named(use.world, component).holder_of(Entity{id});
  return holder != nullptr && !holder->is_leaving(Entity{id});
}

void scatter_rows(OpenGame& open, const Ids& ids, const std::string& component, std::size_t offset,
                  std::size_t size, const Row<const std::uint8_t>& rows) {
  without_gil(open, [&](Use& use) {
    scatter(use.world, pool_named(use.world, component), entities_in(ids), offset, size,
            std::as_bytes(std::span(rows.data(), rows.size())));
  });
}

// The bytes of the entities' instances, where they lie.
template <class Byte>
std::optional<Row<Byte>> lend(OpenGame& open, const Ids& ids, const std::string& component) {
  const Use use(open);
  const std::optional<Run> run = run_of(pool_named(use.world, component), entities_in(ids));
  if (!run) return std::nullopt;
  const bool is_watched = !std::is_const_v<Byte> && run->pool->type().is_watched;
  return row_over(reinterpret_cast<Byte*>(run->first), ids.size() * run->pool->stride,
                  std::pair(run->block, is_watched ? open.loans.lend(*run->pool) : nullptr));
}

}  // namespace

void bind_entities(nb::class_<OpenGame>& game) {
  game.def("describe", &describe)
      .def("spawn", &spawn_many, "count"_a, "prefab"_a.none(), "components"_a)
      .def("add", &add)
      .def("remove", &remove)
      .def("destroy", &destroy)
      .def("has", &has)
      .def("scatter", &scatter_rows)
      .def("lend", &lend<std::uint8_t>)
      .def("lend_read_only", &lend<const std::uint8_t>)
      .def("find", [](OpenGame& open, const std::string& path) {
        const Use use(open);
        const Entity found = use.world.find(path);
        return use.world.is_valid(found) ? std::optional(std::to_underlying(found)) : std::nullopt;
      });
}

}  // namespace magnetar::python
