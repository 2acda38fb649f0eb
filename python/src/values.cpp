#include "values.hpp"

#include <fmt/ranges.h>

#include <ranges>

#include "abi/raw_map.hpp"
#include "core/suggest.hpp"
#include "failure.hpp"

namespace magnetar::python {
namespace {

// A struct may hold an array of itself, and a list may hold itself.
struct Deeper {
  Deeper() {
    if (Py_EnterRecursiveCall(" while converting a value") != 0) throw nb::python_error();
  }
  Deeper(const Deeper&) = delete;
  Deeper& operator=(const Deeper&) = delete;
  ~Deeper() { Py_LeaveRecursiveCall(); }
};

template <class T>
const T& as(const void* value) {
  return *static_cast<const T*>(value);
}

const void* bytes_of(const FieldInfo& field, const void* owner) {
  return static_cast<const std::byte*>(owner) + field.offset;
}

// A key has to be hashable, so whatever is in one is a tuple.
nb::object convert(const TypeInfo& type, const void* value, bool is_key);

nb::list items_of(const TypeInfo& item, const detail::RawArray& array, bool are_keys) {
  nb::list items;
  for (std::int64_t i = 0; i < array.size; ++i)
    items.append(convert(item, array.at(i, item.size()), are_keys));
  return items;
}

nb::object convert_map(const TypeInfo& type, const detail::RawMap& map, bool is_key) {
  const nb::list keys = items_of(*type.key, map.set.keys, true);
  const nb::list values = items_of(*type.element, map.values, is_key);
  nb::dict whole;
  for (std::size_t i = 0; i < keys.size(); ++i) whole[keys[i]] = values[i];
  return is_key ? nb::object(nb::tuple(whole.items())) : whole;
}

nb::object convert_struct(const TypeInfo& type, const void* value, bool is_key) {
  nb::dict fields;
  for (const FieldInfo& field : type.fields) {
    fields[to_python(field.name)] = convert(*field.type, field.value_in(value).data(), is_key);
  }
  return is_key ? nb::object(nb::tuple(fields.values())) : fields;
}

nb::object convert(const TypeInfo& type, const void* value, bool is_key) {
  const Deeper deeper;
  const auto sequence = [&](const nb::list& all) {
    return is_key ? nb::object(nb::tuple(all)) : nb::object(all);
  };
  switch (type.kind) {
    case TypeKind::boolean: return nb::bool_(as<bool>(value));
    case TypeKind::integer: return nb::int_(as<std::int64_t>(value));
    case TypeKind::real: return nb::float_(as<double>(value));
    case TypeKind::string:
    case TypeKind::enumeration: return to_python(type.to_string(value).view());
    case TypeKind::asset:
      if (as<AssetId>(value) == AssetId::none) return nb::none();
      return to_python(asset_name(as<AssetId>(value)));
    case TypeKind::entity:
      if (as<Entity>(value) == Entity::none) return nb::none();
      return nb::int_(std::to_underlying(as<Entity>(value)));
    case TypeKind::vector: {
      nb::list lanes;
      for (const float lane : std::span(&as<float>(value), type.lanes.size())) lanes.append(lane);
      return nb::tuple(lanes);
    }
    case TypeKind::array:
      return sequence(items_of(*type.element, as<detail::RawArray>(value), is_key));
    case TypeKind::set:
      return sequence(items_of(*type.key, as<detail::RawSet>(value).keys, is_key));
    case TypeKind::map: return convert_map(type, as<detail::RawMap>(value), is_key);
    default: return convert_struct(type, value, is_key);
  }
}

// Reads one Python object as one type.
class Reader {
 public:
  Reader(GameWorld& world, nb::handle object, const TypeInfo& type, std::string_view where)
      : world_(world), object_(object), type_(type), where_(where) {}

  void read(void* value) const {
    const Deeper deeper;
    const auto store = [&]<class T>(T read) { *static_cast<T*>(value) = std::move(read); };
    switch (type_.kind) {
      case TypeKind::boolean: return store(boolean());
      case TypeKind::integer: return store(whole<std::int64_t>());
      case TypeKind::real: return store(real());
      case TypeKind::string: return store(String(text()));
      case TypeKind::enumeration: return store(enumerator());
      case TypeKind::asset:
        if (object_.is_none()) return store(AssetId::none);
        return store(world_.save_desk.find_asset(type_.asset_kind, text()));
      case TypeKind::entity: return store(Entity{object_.is_none() ? 0 : whole<std::uint64_t>()});
      case TypeKind::vector: return read_vector(static_cast<float*>(value));
      case TypeKind::array:
      case TypeKind::set:
      case TypeKind::map: return read_container(value);
      default: return read_struct(value);
    }
  }

  template <class T>
  [[nodiscard]] T whole() const {
    if (PyIndex_Check(object_.ptr()) == 0 || PyBool_Check(object_.ptr())) refuse();
    const nb::object number = nb::steal(PyNumber_Index(object_.ptr()));
    if (!number) throw nb::python_error();
    T result = 0;
    if (nb::try_cast(number, result)) return result;
    fail(Raise::overflow_error, "{}: the number is out of range", where_);
  }

 private:
  [[noreturn]] void refuse() const {
    fail(Raise::type_error, "{}: expected {}, got {}", where_, type_.name,
         nb::inst_name(object_).c_str());
  }

  [[nodiscard]] Value part(nb::handle object, const TypeInfo& type, std::string_view name) const {
    Value value(type);
    from_python(world_, object, type, value.data(), within(name));
    return value;
  }

  // Past a length at which no one reads it, it stops growing with the depth.
  [[nodiscard]] std::string within(std::string_view name) const {
    return where_.size() > 200 ? std::string(where_) : fmt::format("{}, {}", where_, name);
  }

  [[nodiscard]] bool boolean() const {
    const bool is_numpys = std::string_view(Py_TYPE(object_.ptr())->tp_name) == "numpy.bool";
    if (!is_numpys && !PyBool_Check(object_.ptr())) refuse();
    return PyObject_IsTrue(object_.ptr()) == 1;
  }

  [[nodiscard]] double real() const {
    if (PyNumber_Check(object_.ptr()) == 0 || PyBool_Check(object_.ptr())) refuse();
    const double number = PyFloat_AsDouble(object_.ptr());
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
    return number;
  }

  [[nodiscard]] std::string_view text() const {
    if (!nb::isinstance<nb::str>(object_)) refuse();
    Py_ssize_t size = 0;
    const char* data = PyUnicode_AsUTF8AndSize(object_.ptr(), &size);
    if (data == nullptr) throw nb::python_error();
    if (std::cmp_greater(size, String::longest))
      fail(Raise::value_error, "{}: the text is longer than 1 GiB", where_);
    return {data, static_cast<std::size_t>(size)};
  }

  [[nodiscard]] std::int64_t enumerator() const {
    if (const std::optional<std::int64_t> number = type_.find_enumerator(text())) return *number;
    fail(Raise::value_error, "{}: {} has no value '{}'; it has {}", where_, type_.name, text(),
         fmt::join(type_.enumerators | std::views::keys, ", "));
  }

  // A copy, which reading its items cannot change.
  [[nodiscard]] nb::tuple items() const {
    if (nb::isinstance<nb::str>(object_) || !nb::isinstance<nb::iterable>(object_)) refuse();
    return nb::tuple(nb::isinstance<nb::dict>(object_) ? object_.attr("items")() : object_);
  }

  [[nodiscard]] nb::tuple items(std::size_t count) const {
    nb::tuple all = items();
    if (all.size() == count) return all;
    fail(Raise::value_error, "{}: expected {} values, got {}", where_, count, all.size());
  }

  void read_vector(float* lanes) const {
    const nb::tuple all = items(type_.lanes.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Value lane = part(all[i], world_.catalogue.types.real, type_.lanes.substr(i, 1));
      lanes[i] = static_cast<float>(lane.as<double>());
    }
  }

  void read_container(void* container) const {
    if (type_.kind != TypeKind::map && nb::isinstance<nb::dict>(object_)) refuse();
    type_.reset(container);
    for (std::size_t i = 0; const nb::handle item : items()) {
      const std::string name = fmt::format("item {}", i++);
      if (type_.kind == TypeKind::array) {
        type_.push(container, part(item, *type_.element, name).data());
      } else if (type_.kind == TypeKind::set) {
        detail::add_to_set(type_, container, part(item, *type_.key, name).data());
      } else {
        const nb::tuple pair = Reader(world_, item, type_, within(name)).items(2);
        const Value key = part(pair[0], *type_.key, name);
        detail::set_in_map(type_, container, key.data(),
                           part(pair[1], *type_.element, name).data());
      }
    }
  }

  void read_struct(void* value) const {
    if (!nb::isinstance<nb::dict>(object_)) {
      const nb::tuple all = items(type_.fields.size());
      for (std::size_t i = 0; const FieldInfo& field : type_.fields)
        write_field(world_, all[i++], field, value, within(field.name));
      return;
    }
    for (const nb::handle pair : items()) {
      const std::string name = nb::str(nb::object(pair[0])).c_str();
      const FieldInfo* field = type_.find_field(name);
      if (field == nullptr) {
        fail(Raise::lookup_error, "{}: {} has no field '{}'; {}", where_, type_.name, name,
             suggest(name, type_.field_names(), "remove it"));
      }
      write_field(world_, pair[1], *field, value, within(name));
    }
  }

  GameWorld& world_;
  nb::handle object_;
  const TypeInfo& type_;
  std::string_view where_;
};

}  // namespace

nb::str to_python(std::string_view text) {
  PyObject* decoded =
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

nb::object to_python(const TypeInfo& type, const void* value) {
  return convert(type, value, false);
}

void from_python(GameWorld& world, nb::handle object, const TypeInfo& type, void* value,
                 std::string_view where) {
  Reader(world, object, type, where).read(value);
}

nb::object read_field(const FieldInfo& field, const void* owner) {
  if (field.storage == Storage::uint64) return nb::int_(as<std::uint64_t>(bytes_of(field, owner)));
  return to_python(*field.type, field.value_in(owner).data());
}

void write_field(GameWorld& world, nb::handle object, const FieldInfo& field, void* owner,
                 std::string_view where) {
  if (field.storage == Storage::uint64) {
    *static_cast<std::uint64_t*>(const_cast<void*>(bytes_of(field, owner))) =
        Reader(world, object, *field.type, where).whole<std::uint64_t>();
    return;
  }
  Value value = field.value_in(owner);
  from_python(world, object, *field.type, value.data(), where);
  field.write(owner, value.data());
}

}  // namespace magnetar::python
