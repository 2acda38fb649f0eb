#include "blueprint/ir/symbols.hpp"

namespace magnetar::ir {
namespace {

template <class T>
std::string_view bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};  // NOLINT(*-sizeof-expression)
}

template <class T>
Operand intern(std::unordered_map<std::string, std::uint32_t>& interned, Space space,
               std::string key, std::vector<T>& table, T item) {
  key += static_cast<char>(space);
  const auto [entry, is_new] = interned.try_emplace(std::move(key), table.size());
  if (is_new) table.push_back(std::move(item));
  return {space, Access::read, entry->second};
}

std::string key_of(Member member) {
  return std::string(bytes_of(member.owner)).append(bytes_of(member.index));
}

}  // namespace

Operand Symbols::constant(Value value) {
  const TypeInfo* type = &value.type();
  std::string key(bytes_of(type));
  if (type->kind == TypeKind::string) {
    key += value.as<String>().view();
  } else if (type->kind < TypeKind::structure) {
    // A container is known by its blocks, which its copies share.
    key.append(static_cast<const char*>(value.data()), type->size());
  } else {
    key += bytes_of(constants.size());
  }
  return intern(interned_, Space::constant, std::move(key), constants, std::move(value));
}

Operand Symbols::field(Member member) {
  return intern(interned_, Space::field, key_of(member), fields, member);
}

Operand Symbols::function(Member member) {
  return intern(interned_, Space::function, key_of(member), functions, member);
}

Operand Symbols::component(const TypeInfo& type) {
  return intern(interned_, Space::component, std::string(bytes_of(&type)), components, &type);
}

Operand Symbols::node(const NodeInfo& info) {
  return intern(interned_, Space::node, std::string(bytes_of(&info)), nodes, &info);
}

Operand Symbols::request(Request added) {
  requests.push_back(std::move(added));
  return {Space::request, Access::read, static_cast<std::uint32_t>(requests.size() - 1)};
}

std::optional<std::int64_t> Symbols::integer_of(Operand operand) const {
  if (operand.space != Space::constant) return std::nullopt;
  const Value& value = constants[operand.index];
  if (value.type().kind != TypeKind::integer) return std::nullopt;
  return value.as<std::int64_t>();
}

std::size_t Symbols::count(Space space) const {
  switch (space) {
    case Space::constant: return constants.size();
    case Space::field: return fields.size();
    case Space::component: return components.size();
    case Space::function: return functions.size();
    case Space::request: return requests.size();
    case Space::node: return nodes.size();
    default: return 0;
  }
}

}  // namespace magnetar::ir
