#include "blueprint/kernels/calls.hpp"

#include <array>
#include <cstring>

namespace magnetar::kernels {
namespace {

// PoolView::find would move the pool's cursor, which other threads use too.
const void* find_instance(const Lookup& lookup, Entity entity) {
  const detail::PoolView& family = *lookup.pool;
  if (lookup.barred != nullptr &&
      lookup.barred->search(*lookup.barred, entity) != lookup.barred->count)
    return nullptr;
  for (std::size_t i = 0; i <= family.descendant_count; ++i) {
    const detail::PoolView& pool = i == 0 ? family : *family.descendants[i - 1];
    if (const std::size_t index = pool.search(pool, entity); index != pool.count)
      return pool.at(index);
  }
  return nullptr;
}

}  // namespace

// An exception is for the back end to meet again, and report.
bool NodeCall::operator()(std::byte* record) const {
  std::array<void*, most_slots> values;
  for (std::size_t i = 0; i < slots.size(); ++i)
    values[i] = slots[i].constant != nullptr ? const_cast<std::byte*>(slots[i].constant)
                                             : record + slots[i].offset;
  try {
    node->thunk({*surroundings->world, Entity::none}, values.data(), types.data());
    return true;
  } catch (...) {
    return false;
  }
}

bool InstanceSearch::operator()(std::byte* record) const {
  Exchange& exchange = *reinterpret_cast<Exchange*>(record);
  exchange.found = reinterpret_cast<std::uintptr_t>(find_instance(*lookup, Entity{exchange.given}));
  return exchange.found != 0;
}

bool FieldRead::operator()(std::byte* record) const {
  Exchange& exchange = *reinterpret_cast<Exchange*>(record);
  exchange.found = 0;
  if (exchange.given != 0)
    std::memcpy(&exchange.found, reinterpret_cast<const std::byte*>(exchange.given) + offset, size);
  return true;
}

}  // namespace magnetar::kernels
