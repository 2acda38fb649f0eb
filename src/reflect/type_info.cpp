#include "reflect/type_info.hpp"

#include <algorithm>
#include <cstring>

#include "magnetar/detail/raw_array.hpp"

namespace magnetar {
namespace {

bool holds_no_floats(const TypeInfo& type, std::vector<const TypeInfo*>& seen) {
  if (type.kind == TypeKind::real || type.kind == TypeKind::vector) return false;
  if (type.kind == TypeKind::entity || std::ranges::contains(seen, &type)) return true;
  seen.push_back(&type);
  return (type.element == nullptr || holds_no_floats(*type.element, seen)) &&
         std::ranges::all_of(type.fields, [&](const FieldInfo& field) {
           return field.type == nullptr || holds_no_floats(*field.type, seen);
         });
}

// Current names go in first, so that they win over former ones.
template <class Member, class IsNamed>
NameMap<std::size_t> index_by_name(const std::vector<Member>& members, IsNamed is_named) {
  NameMap<std::size_t> indices;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (is_named(members[i])) indices.emplace(members[i].name, i);
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const std::string& former : members[i].was) indices.emplace(former, i);
  }
  return indices;
}

bool is_visible(const FieldInfo& field) { return !field.is_node_state; }
bool is_callable(const FunctionInfo& function) {
  return function.kind != FunctionKind::engine_event && !function.name.contains('.');
}

}  // namespace

std::string_view Type::type_name() const { return info(*this).name; }

void Type::assign(void* to, const void* from) const {
  if (lifetime_.plain) {
    std::memmove(to, from, size());
  } else if (info(*this).kind == TypeKind::string) {
    *static_cast<String*>(to) = *static_cast<const String*>(from);
  } else {
    Value kept(info(*this), from);
    destroy(to);
    move(to, kept.data());
  }
}

void Type::reset(void* value) const {
  destroy(value);
  construct(value);
}

const Type& Type::element_type() const { return *info(*this).element; }

std::int64_t Type::length(const void* array) const {
  return static_cast<const detail::RawArray*>(array)->size;
}

const void* Type::element_at(const void* array, std::int64_t index) const {
  return static_cast<const detail::RawArray*>(array)->at(index, element_type().size());
}

void Type::push(void* array, const void* element) const {
  static_cast<detail::RawArray*>(array)->push(info(*this).element->lifetime(), element);
}

void FieldInfo::read(const void* owner, void* value) const {
  const void* field = static_cast<const std::byte*>(owner) + offset;
  storage == Storage::exact ? type->assign(value, field) : convert_out(field, value);
}

void FieldInfo::write(void* owner, const void* value) const {
  void* field = static_cast<std::byte*>(owner) + offset;
  storage == Storage::exact ? type->assign(field, value) : convert_in(field, value);
}

Value FieldInfo::value_in(const void* owner) const {
  Value value(*type);
  read(owner, value.data());
  return value;
}

TypeInfo::TypeInfo(TypeKind type_kind, std::string spelling, const detail::Lifetime& lifetime)
    : kind(type_kind), name(std::move(spelling)) {
  lifetime_ = lifetime;
}

bool TypeInfo::is_generic() const {
  return kind == TypeKind::variable || (element != nullptr && element->is_generic()) ||
         (key != nullptr && key->is_generic());
}

bool TypeInfo::can_be_key() const {
  std::vector<const TypeInfo*> seen;
  return holds_no_floats(*this, seen);
}

bool TypeInfo::is_a(const TypeInfo& other) const {
  if (other.is_interface && implementation_of(other) != nullptr) return true;
  const TypeInfo* ancestor = this;
  while (ancestor != nullptr && ancestor != &other) ancestor = ancestor->parent;
  return ancestor != nullptr;
}

const Implementation* TypeInfo::implementation_of(const TypeInfo& interface) const {
  const auto found = std::ranges::find(implementations, &interface, &Implementation::interface);
  return found == implementations.end() ? nullptr : &*found;
}

const Handler* TypeInfo::find_handler(const NodeInfo& event) const {
  const auto found = std::ranges::find(handlers, &event, &Handler::event);
  return found == handlers.end() ? nullptr : &*found;
}

std::optional<std::size_t> TypeInfo::find_engine_event(const NodeInfo& event) const {
  for (const auto& [handled, index] : engine_events_) {
    if (handled == &event) return index;
  }
  return std::nullopt;
}

std::optional<std::int64_t> TypeInfo::find_enumerator(std::string_view enumerator) const {
  for (const auto& [current, number] : enumerators) {
    if (current == enumerator) return number;
  }
  const auto former = former_enumerators.find(enumerator);
  return former == former_enumerators.end() ? std::nullopt : std::optional(former->second);
}

const FieldInfo* TypeInfo::find_field(std::string_view field) const {
  const auto found = field_indices_.find(field);
  return found == field_indices_.end() ? nullptr : &fields[found->second];
}

const FunctionInfo* TypeInfo::find_function(std::string_view function) const {
  const auto found = function_indices_.find(function);
  return found == function_indices_.end() ? nullptr : &functions[found->second];
}

const FieldInfo* TypeInfo::find_node_state(std::string_view key_of_node) const {
  const std::size_t dot = std::min(key_of_node.find('.'), key_of_node.size());
  const FunctionInfo* function = find_function(key_of_node.substr(0, dot));
  std::string wanted = parent == nullptr ? "" : name + ":";
  wanted.append(function != nullptr ? function->name : key_of_node.substr(0, dot))
      .append(key_of_node.substr(dot));
  auto found = std::ranges::find(fields, wanted, &FieldInfo::name);
  if (found == fields.end()) {
    found = std::ranges::find_if(
        fields, [&](const FieldInfo& field) { return std::ranges::contains(field.was, wanted); });
  }
  return found != fields.end() && found->is_node_state ? &*found : nullptr;
}

std::string_view TypeInfo::key_of_node_state(const FieldInfo& field) const {
  return std::string_view(field.name).substr(parent == nullptr ? 0 : name.size() + 1);
}

std::vector<std::string> TypeInfo::field_names() const {
  std::vector<std::string> names;
  for (const FieldInfo& field : fields) {
    if (is_visible(field)) names.push_back(field.name);
  }
  return names;
}

std::vector<std::string> TypeInfo::function_names() const {
  std::vector<std::string> names;
  for (const FunctionInfo& function : functions) {
    if (is_callable(function)) names.push_back(function.name);
  }
  return names;
}

void TypeInfo::finish() {
  field_indices_ = index_by_name(fields, is_visible);
  function_indices_ = index_by_name(functions, is_callable);
  engine_events_.clear();
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].engine_event != nullptr)
      engine_events_.emplace_back(functions[i].engine_event, i);
  }
  if (!is_authored()) return;

  const auto align = [](std::size_t size, std::size_t to) { return (size + to - 1) / to * to; };
  std::size_t end = 0;
  lifetime_.plain = true;
  for (FieldInfo& field : fields) {
    if (field.type == nullptr) continue;
    field.offset = align(end, field.type->alignment());
    end = field.offset + field.type->size();
    lifetime_.alignment = std::max(lifetime_.alignment, field.type->alignment());
    lifetime_.plain = lifetime_.plain && field.type->is_plain();
  }
  lifetime_.size = align(std::max<std::size_t>(end, 1), lifetime_.alignment);
}

}  // namespace magnetar
