#pragma once

// The module `magnetar._engine`, on which the package's Python builds. Each file binds its part.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <span>

#include "open_game.hpp"

namespace magnetar::python {

namespace nb = nanobind;

template <class T>
using Row = nb::ndarray<nb::numpy, T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Ids = Row<const std::uint64_t>;

inline std::span<const Entity> entities_in(const Ids& ids) {
  return {reinterpret_cast<const Entity*>(ids.data()), ids.size()};
}

// An array of memory that `kept` keeps alive.
template <class T, class Kept>
Row<T> row_over(T* data, std::size_t size, Kept kept) {
  const nb::capsule owner(new Kept(std::move(kept)),
                          [](void* held) noexcept { delete static_cast<Kept*>(held); });
  return Row<T>(data, {size}, owner);
}

inline Row<std::uint64_t> row_of(std::vector<Entity> entities) {
  entities.reserve(1);  // NumPy takes a null pointer for a request to allocate
  auto* data = reinterpret_cast<std::uint64_t*>(entities.data());
  const std::size_t size = entities.size();
  return row_over(data, size, std::move(entities));
}

// Has the sole use of the game, with the GIL released.
template <class Work>
auto without_gil(OpenGame& open, Work work) {
  OpenGame::Use use(open);
  const nb::gil_scoped_release released;
  return work(use);
}

void bind_calls(nb::class_<OpenGame>& game);
void bind_entities(nb::class_<OpenGame>& game);
void bind_programs(nb::module_& module);

}  // namespace magnetar::python
