// Components, and the fields of components and structs.

#include "blueprint/vm/handlers/specialise.hpp"

namespace magnetar::vm {
namespace {

using detail::Instance;
using PoolLink = Linked<detail::PoolView*>;

Entity own_entity(Here here) { return here.machine.activation.context.self; }

void self_entity(Entity& out, Here here) { out = own_entity(here); }

Checked component(InFrame<Instance> out, PoolLink pool, const Entity& entity) {
  if (pool.value->find_any(entity, out.value) != nullptr) [[likely]] {
    return std::nullopt;
  }
  return Failure{Fault::no_component, static_cast<Int>(entity), reinterpret_cast<Int>(pool.value)};
}

Checked own_component(InFrame<Instance> out, PoolLink pool, Here here) {
  return component(out, pool, own_entity(here));
}

// The usual case in a tick, without the call that would have registers saved.
MAGNETAR_HANDLER(next_own_component) {
  auto& pool = **static_cast<detail::PoolView**>(locate<Mode::constant>(pc, frame, self, 1));
  auto& out = *static_cast<Instance*>(locate<Mode::frame>(pc, frame, self, 0));
  if (!pool.find_next(machine.activation.context.self, out)) [[unlikely]] {
    [[clang::noinline]] MAGNETAR_GO((specialise::FamilyOf<own_component>::handle<0, false>));
  }
  pc += instruction_size(2);
  MAGNETAR_DISPATCH();
}

void mark_changed(InFrame<Instance> instance, PoolLink pool) {
  pool.value->mark_changed(instance.value.index);
}

// A field's owner is a component, whose register holds its address, or else a struct anywhere.
using OfComponent = InFrame<Instance>;
using OfStruct = const Bytes&;

std::byte* start_of(OfComponent owner) { return static_cast<std::byte*>(owner.value.data); }
std::byte* start_of(OfStruct owner) {
  return reinterpret_cast<std::byte*>(const_cast<Bytes*>(&owner));
}

template <class Stored, class Owner>
Stored& field_in(const Owner& owner, Linked<FieldLink> field) {
  return *reinterpret_cast<Stored*>(start_of(owner) + field.value.offset);
}

void mark(OfComponent owner, Linked<FieldLink> field) {
  if (field.value.pool != nullptr) field.value.pool->mark_changed(owner.value.index);
}
void mark(OfStruct, Linked<FieldLink>) {}

template <class Stored, class Owner>
void read_known(detail::Held<Stored>& out, Owner owner, Linked<FieldLink> field) {
  out = detail::from_cpp(field_in<Stored>(owner, field));
}

template <class Stored, class Owner>
void write_known(Owner owner, Linked<FieldLink> field, const detail::Held<Stored>& value) {
  detail::store(field_in<Stored>(owner, field), value);
  mark(owner, field);
}

void break_field(double& x, double& y, double& z, OfComponent owner, Linked<FieldLink> field) {
  const Vec3 vector = field_in<Vec3>(owner, field);
  x = vector.x;
  y = vector.y;
  z = vector.z;
}

void make_field(OfComponent owner, Linked<FieldLink> field, const double& x, const double& y,
                const double& z) {
  field_in<Vec3>(owner, field) = maths::make_vec3(x, y, z);
  mark(owner, field);
}

template <class Owner>
void read(Bytes& out, Owner owner, Linked<FieldLink> field) {
  field.value.field->read(start_of(owner), &out);
}

template <class Owner>
void write(Owner owner, Linked<FieldLink> field, const Bytes& value) {
  field.value.field->write(start_of(owner), &value);
  mark(owner, field);
}

template <class Owner>
void refer(InFrame<void*> out, Owner owner, Linked<FieldLink> field) {
  out.value = start_of(owner) + field.value.offset;
}

ir::Member member_at(const Shape& shape, std::size_t operand) {
  return shape.scope.symbols.fields[shape.instruction.operands[operand].index];
}

// Calls `choose` with what the field is stored as, if that is common.
template <class Choose>
Choice for_storage_of(const Shape& shape, std::size_t operand, Choose choose) {
  const ir::Member member = member_at(shape, operand);
  const TypeInfo& type = *member.field().type;
  switch (member.field().storage) {
    case Storage::exact:
      return type.kind == TypeKind::real ? choose(double()) : for_size_of(type, choose);
    case Storage::float32: return choose(float());
    case Storage::int32: return choose(std::int32_t());
    default: return {};
  }
}

template <class Owner>
Choice choose_read(const Shape& shape) {
  const Choice known =
      for_storage_of(shape, 2, [&]<class T>(T) { return quick<read_known<T, Owner>>(shape); });
  return known ? known : general<read<Owner>>(shape);
}

template <class Owner>
Choice choose_write(const Shape& shape) {
  const Choice known =
      for_storage_of(shape, 1, [&]<class T>(T) { return quick<write_known<T, Owner>>(shape); });
  return known ? known : general<write<Owner>>(shape);
}

}  // namespace

Choice choose_component(const Shape& shape) {
  const auto is_component = [&](std::size_t operand) {
    return shape.type(operand).kind == TypeKind::component;
  };
  const auto is_vec3 = [&](std::size_t operand) {
    const FieldInfo& field = member_at(shape, operand).field();
    return field.type->lanes.size() == 3 && field.storage == Storage::exact;
  };
  switch (shape.instruction.opcode) {
    case Opcode::break_field: return is_vec3(4) ? quick<break_field>(shape) : Choice();
    case Opcode::make_field: return is_vec3(1) ? quick<make_field>(shape) : Choice();
    case Opcode::self: return quick<self_entity>(shape);
    case Opcode::component: return quick<component>(shape);
    case Opcode::own_component: return {next_own_component};

    case Opcode::mark_changed: return quick<mark_changed>(shape);
    case Opcode::field:
    case Opcode::writable_field:
      return is_component(1) ? quick<refer<OfComponent>>(shape) : general<refer<OfStruct>>(shape);
    case Opcode::read_field:
      return is_component(1) ? choose_read<OfComponent>(shape) : choose_read<OfStruct>(shape);
    case Opcode::write_field:
      return is_component(0) ? choose_write<OfComponent>(shape) : choose_write<OfStruct>(shape);
    default: return {};
  }
}

}  // namespace magnetar::vm
