#include "blueprint/nodes/containers/elements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace magnetar::nodes {

std::int64_t Elements::find(const void* value, std::int64_t first) const {
  for (std::int64_t i = first; i < size(); ++i) {
    if (type_.equal((*this)[i], value)) return i;
  }
  return -1;
}

void Elements::check_index(std::int64_t index) const {
  if (has_index(index)) return;
  throw std::out_of_range(fmt::format("index {} is out of range: the array has {} element{}", index,
                                      size(), size() == 1 ? "" : "s"));
}

void Elements::check_not_empty() const {
  if (size() == 0) throw std::out_of_range("the array is empty");
}

void EditedElements::reserve(std::int64_t count) { edited_.reserve(type().lifetime(), count); }

void EditedElements::push(const void* value) { edited_.push(type().lifetime(), value); }

void EditedElements::append(Elements more, std::int64_t first, std::int64_t end) {
  if (end <= first) return;
  const std::int64_t count = end - first;
  reserve(size() + count);
  if (type().is_plain()) {
    std::memcpy(at(size()), more[first], static_cast<std::size_t>(count) * type().size());
    edited_.size += count;
  } else {
    for (std::int64_t i = first; i < end; ++i) push(more[i]);
  }
}

void EditedElements::insert(std::int64_t index, const void* value) {
  Value kept(type(), value);
  push(kept.data());
  shift(index + 1, index, size() - 1 - index);
  move_into(index, kept.data());
}

void EditedElements::erase(std::int64_t index) {
  edited_.own(type().lifetime());
  shift(index, index + 1, size() - 1 - index);
  truncate(size() - 1);
}

void EditedElements::truncate(std::int64_t count) {
  if (count >= size()) return;
  edited_.own(type().lifetime());
  if (!type().is_plain()) {
    for (std::int64_t i = count; i < size(); ++i) type().destroy(at(i));
  }
  edited_.size = count;
}

void EditedElements::swap(std::int64_t a, std::int64_t b) {
  if (a == b) return;
  edited_.own(type().lifetime());
  if (type().is_plain() && type().size() == sizeof(std::uint64_t)) {
    std::array<std::byte, sizeof(std::uint64_t)> kept{};
    std::memcpy(kept.data(), at(a), kept.size());
    std::memcpy(at(a), at(b), kept.size());
    std::memcpy(at(b), kept.data(), kept.size());
  } else if (type().is_plain()) {
    auto* bytes = static_cast<std::byte*>(at(a));
    std::swap_ranges(bytes, bytes + type().size(), static_cast<std::byte*>(at(b)));
  } else {
    Value kept(type(), at(a));
    move_into(a, at(b));
    move_into(b, kept.data());
  }
}

void EditedElements::move_into(std::int64_t index, void* from) {
  type().destroy(at(index));
  type().move(at(index), from);
}

void EditedElements::shift(std::int64_t to, std::int64_t from, std::int64_t count) {
  if (type().is_plain()) {
    std::memmove(at(to), at(from), static_cast<std::size_t>(count) * type().size());
  } else if (to < from) {
    for (std::int64_t i = 0; i < count; ++i) move_into(to + i, at(from + i));
  } else {
    for (std::int64_t i = count; i-- > 0;) move_into(to + i, at(from + i));
  }
}

bool remove_key(const Type& type, void* set_or_map, const void* key) {
  const std::int64_t position = detail::position_in_set(type, set_or_map, key);
  if (position < 0) return false;
  const TypeInfo& container = info(type);
  auto& set = *static_cast<detail::RawSet*>(set_or_map);
  set.index.remove(container.key->hash(key), position, set.keys.size);
  EditedElements(*container.key, set.keys).erase(position);
  if (container.kind == TypeKind::map) {
    EditedElements(*container.element, static_cast<detail::RawMap*>(set_or_map)->values)
        .erase(position);
  }
  return true;
}

}  // namespace magnetar::nodes
