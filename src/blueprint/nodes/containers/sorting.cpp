#include "blueprint/nodes/containers/sorting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <compare>
#include <ranges>
#include <stdexcept>

#include "blueprint/nodes/containers/elements.hpp"

namespace magnetar::nodes {
namespace {

using Place = AnyPlace<"array<T>">;

template <class Key>
struct Entry {
  Key key{};
  std::int64_t index = 0;
};

// A total order, so the result is the same whichever algorithm the standard library uses.
template <class Key>
bool goes_before(const Entry<Key>& a, const Entry<Key>& b, bool descending) {
  if constexpr (std::is_same_v<Key, double>) {
    if (std::isnan(a.key) != std::isnan(b.key)) return std::isnan(b.key);
  }
  const auto order = descending ? b.key <=> a.key : a.key <=> b.key;
  return std::is_lt(order) || (!std::is_gt(order) && a.index < b.index);
}

// `key_at(index)` gives the address of a Key, which need only last until it is next called.
template <class Key>
void sort_as(Place array, bool descending, const auto& key_at) {
  EditedElements elements = edit_elements(array);
  if (elements.size() < 2) return;
  Array<Entry<Key>> entries;
  for (std::int64_t i = 0; i < elements.size(); ++i)
    entries.push({*static_cast<const Key*>(key_at(i)), i});
  Entry<Key>* first = &entries.change(0);
  std::sort(first, first + entries.size(),
            [=](const auto& a, const auto& b) { return goes_before(a, b, descending); });

  const Value unsorted(info(array.type), array.value);
  const Elements source(elements.type(), unsorted.as<detail::RawArray>());
  array.type.reset(array.value);
  for (const Entry<Key>& entry : entries) elements.push(source[entry.index]);
}

void sort_by(Place array, const TypeInfo& key, bool descending, const auto& key_at) {
  switch (key.kind) {
    case TypeKind::boolean: return sort_as<bool>(array, descending, key_at);
    case TypeKind::integer:
    case TypeKind::enumeration: return sort_as<std::int64_t>(array, descending, key_at);
    case TypeKind::real: return sort_as<double>(array, descending, key_at);
    case TypeKind::string: return sort_as<String>(array, descending, key_at);
    default:
      throw std::invalid_argument(
          fmt::format("{} has no order: sort by a number, string, bool or enum", key.name));
  }
}

// The way from an element to one of its fields, and perhaps on to a component of that.
class FieldPath {
 public:
  FieldPath(const TypeInfo& element, std::string_view path) : element_(element), end_(&element) {
    for (const auto name : path | std::views::split('.')) follow(std::string_view(name));
  }

  [[nodiscard]] const TypeInfo& field_type() const { return *end_; }
  [[nodiscard]] bool ends_in_lane() const { return lane_ != std::string::npos; }
  [[nodiscard]] double lane_of(const Value& field) const {
    return static_cast<const float*>(field.data())[lane_];
  }

  [[nodiscard]] Value field_of(const void* element) const {
    if (fields_.empty()) return {element_, element};
    Value value = fields_[0]->value_in(element);
    for (const FieldInfo* field : fields_ | std::views::drop(1))
      value = field->value_in(value.data());
    return value;
  }

 private:
  void follow(std::string_view name) {
    if (ends_in_lane()) throw std::invalid_argument(fmt::format("float has no field '{}'", name));
    if (const FieldInfo* field = end_->find_field(name)) {
      fields_.push(field);
      end_ = field->type;
      return;
    }
    if (name.size() == 1) lane_ = end_->lanes.find(name);
    if (ends_in_lane()) return;
    std::vector<std::string> names = end_->field_names();
    for (const char letter : end_->lanes) names.emplace_back(1, letter);
    throw std::invalid_argument(fmt::format("{} has no field '{}'{}{}", end_->name, name,
                                            names.empty() ? "" : ": it has ",
                                            fmt::join(names, ", ")));
  }

  const TypeInfo& element_;
  const TypeInfo* end_;
  Array<const FieldInfo*> fields_;
  std::size_t lane_ = std::string::npos;
};

}  // namespace

void array_sort(AnyPlace<"array<T>"> array, bool descending) {
  array_sort_by_keys(array, {array.type, array.value}, descending);
}

void array_sorted(Any<"array<T>"> array, bool descending, AnyOut<"array<T>"> result) {
  result.type.assign(result.value, array.value);
  array_sort({result.type, result.value}, descending);
}

void array_sort_by_field(AnyPlace<"array<T>"> array, const String& field, bool descending) {
  const Elements elements = elements_of(array);
  const FieldPath path(elements.type(), field.view());
  if (path.ends_in_lane()) {
    double lane = 0;
    return sort_as<double>(array, descending, [&](std::int64_t i) {
      lane = path.lane_of(path.field_of(elements[i]));
      return &lane;
    });
  }
  Value key;
  sort_by(array, path.field_type(), descending, [&](std::int64_t i) {
    key = path.field_of(elements[i]);
    return key.data();
  });
}

void array_sort_by_keys(AnyPlace<"array<T>"> array, Any<"array<K>"> keys, bool descending) {
  const Elements order = elements_of(keys);
  if (const std::int64_t count = elements_of(array).size(); order.size() != count) {
    throw std::invalid_argument(
        fmt::format("the array and its keys differ in length: {} and {}", count, order.size()));
  }
  sort_by(array, order.type(), descending, [&](std::int64_t i) { return order[i]; });
}

}  // namespace magnetar::nodes
