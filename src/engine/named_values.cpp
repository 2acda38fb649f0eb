#include "engine/named_values.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace magnetar {
namespace {

void set(NamedValues& all, std::string_view name, detail::Argument value) {
  const TypeInfo* type = all.types.of_cpp(value.type);
  if (type == nullptr) {
    throw std::invalid_argument(fmt::format("'{}' has a C++ type that is not declared", name));
  }
  all.values.insert_or_assign(std::string(name), Value(*type, value.value));
}

}  // namespace

bool SubsystemState::is_for_hash() const {
  return static_cast<const NamedValues*>(this)->is_hashed;
}

void SubsystemState::write_value(std::string_view name, detail::Argument value) {
  set(*static_cast<NamedValues*>(this), name, value);
}

bool SubsystemState::read_value(std::string_view name, detail::Argument value) const {
  const NamedValues& all = *static_cast<const NamedValues*>(this);
  const auto found = all.values.find(name);
  if (found == all.values.end() || &found->second.type() != all.types.of_cpp(value.type)) {
    return false;
  }
  found->second.type().assign(value.value, found->second.data());
  return true;
}

void Properties::add_value(std::string_view name, detail::Argument value) {
  set(*static_cast<NamedValues*>(this), name, value);
}

std::uint64_t hash_values(std::uint64_t hash, const ValuesByName& values) {
  for (const auto& [name, value] : values) {
    hash = detail::hash_combine(hash, detail::hash_bytes(name.data(), name.size()));
    hash = detail::hash_combine(hash, value.type().hash(value.data()));
  }
  return hash;
}

}  // namespace magnetar
