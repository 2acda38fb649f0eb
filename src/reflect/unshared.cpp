#include "reflect/unshared.hpp"

#include <optional>

#include "abi/raw_map.hpp"
#include "core/stack_room.hpp"

namespace magnetar {
namespace {

constinit thread_local int workers = 0;

Value unshared_item(const TypeInfo& type, const detail::RawArray& array, std::int64_t index) {
  const bool is_for_worker = OnWorkerThread::is_set();
  return with_stack_room([&] {
    std::optional<OnWorkerThread> likewise;
    if (is_for_worker) likewise.emplace();
    return unshared(type, array.at(index, type.size()));
  });
}

}  // namespace

OnWorkerThread::OnWorkerThread() { ++workers; }
OnWorkerThread::~OnWorkerThread() { --workers; }
bool OnWorkerThread::is_set() { return workers != 0; }

Value unshared(const TypeInfo& type, const void* original) {
  if (type.is_plain()) return {type, original};
  Value copy(type);
  if (type.kind == TypeKind::string) {
    *static_cast<String*>(copy.data()) = static_cast<const String*>(original)->view();
  } else if (type.kind == TypeKind::array) {
    const auto& array = *static_cast<const detail::RawArray*>(original);
    for (std::int64_t i = 0; i < array.size; ++i) {
      type.element->is_plain()
          ? type.push(copy.data(), type.element_at(original, i))
          : type.push(copy.data(), unshared_item(*type.element, array, i).data());
    }
  } else if (type.key != nullptr) {
    const detail::RawArray& keys = static_cast<const detail::RawSet*>(original)->keys;
    for (std::int64_t i = 0; i < keys.size; ++i) {
      const Value key = unshared_item(*type.key, keys, i);
      if (type.kind == TypeKind::set) {
        detail::add_to_set(type, copy.data(), key.data());
      } else {
        const detail::RawArray& values = static_cast<const detail::RawMap*>(original)->values;
        detail::set_in_map(type, copy.data(), key.data(),
                           unshared_item(*type.element, values, i).data());
      }
    }
  }
  for (const FieldInfo& field : type.fields) {
    const Value part =
        field.storage == Storage::exact
            ? unshared(*field.type, static_cast<const std::byte*>(original) + field.offset)
            : unshared(*field.type, field.value_in(original).data());
    field.write(copy.data(), part.data());
  }
  return copy;
}

}  // namespace magnetar
