// Registers, variables and the fields of components, as a path sees them.

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "batch/compound.hpp"
#include "blueprint/kernels/calls.hpp"
#include "blueprint/vectorize/translator.hpp"
#include "magnetar/detail/raw_array.hpp"

namespace magnetar::vectorize {
namespace {

using batch::Lane;
using batch::Op;
using batch::Part;
using batch::Recipe;
using batch::Stored;
using kernels::Exchange;
using Kind = Place::Kind;

// A struct from C++ may have members that are not declared.
bool is_all_declared(const TypeInfo& type) {
  if (type.kind != TypeKind::structure) return true;
  std::size_t size = 0;
  for (const FieldInfo& field : type.fields) {
    if (!is_all_declared(*field.type)) return false;
    size += field.storage == Storage::exact ? field.type->size()
                                            : size_of(batch::parts_of(field)->front().stored);
  }
  return type.is_authored() || size == type.size();
}

batch::Scalar bits_at(const std::byte* data, Stored stored) {
  batch::Scalar bits = 0;
  std::memcpy(&bits, data, size_of(stored));
  return stored == Stored::i32 ? batch::scalar(std::int64_t{static_cast<std::int32_t>(bits)})
                               : bits;
}

// These two cross the boundary of detail/convert.hpp.
Id as_held(Recipe& recipe, Id stored, const TypeInfo& type) {
  if (type.kind == TypeKind::real) return recipe.convert(Lane::f64, stored);
  if (type.kind != TypeKind::integer || recipe[stored].lane != Lane::u64) return stored;
  return recipe.convert(Lane::i64,
                        recipe.apply(Op::min, stored, recipe.constant(std::uint64_t{INT64_MAX})));
}

Id as_stored(Recipe& recipe, Id held, const Part& part) {
  const auto limit = [&](std::int64_t low, std::int64_t high) {
    return batch::clamp(recipe, held, recipe.constant(low), recipe.constant(high));
  };
  if (part.saturates && recipe[held].lane == Lane::f64)
    return batch::narrow_saturating(recipe, held);
  if (part.stored == Stored::i32) return limit(INT32_MIN, INT32_MAX);
  if (part.stored == Stored::u32) return limit(0, UINT32_MAX);
  if (part.stored == Stored::u64 && recipe[held].lane == Lane::i64)
    return recipe.convert(Lane::u64, limit(0, INT64_MAX));
  return held;
}

std::string name_of(const TypeInfo& component, batch::Field field) {
  for (const FieldInfo& member : component.fields) {
    for (const Part& part : batch::parts_of(member).value_or(std::vector<Part>())) {
      if (part.offset == field.offset)
        return fmt::format("{}.{}{}", component.name, member.name, part.path);
    }
  }
  return {};
}

constexpr batch::Field given{0, offsetof(Exchange, given), Stored::u64};

}  // namespace

std::optional<std::vector<Part>> whole_parts_of(const TypeInfo& type) {
  std::optional<std::vector<Part>> parts = batch::parts_of(type);
  return parts && is_all_declared(type) ? parts : std::nullopt;
}

std::vector<Part> require_parts(const TypeInfo& type) {
  std::optional<std::vector<Part>> parts = whole_parts_of(type);
  if (!parts) throw Unsupported{fmt::format("uses a value of type {}", type.name)};
  return std::move(*parts);
}

Place Translator::place_of(const Frame& frame, ir::Operand value) {
  if (value.space == ir::Space::variable)
    return Place{Kind::source, frame.self}.at(frame.scope.owner.fields[value.index].offset);
  if (value.space == ir::Space::constant)
    return {Kind::constant, 0, 0,
            static_cast<const std::byte*>(frame.owner.symbols.constants[value.index].data())};
  const std::uint32_t reg = frame.first_register + value.index;
  if (!frame.scope.is_reference(value) && whole_parts_of(frame.scope.type_of(value)))
    return {Kind::reg, reg};
  const auto found = path_.places.find(reg);
  if (found == path_.places.end() || found->second.kind == Kind::unknown)
    throw Unsupported{fmt::format("uses a value of type {}", frame.scope.type_of(value).name)};
  return found->second;
}

Id Translator::read_part(Place place, const Part& part) {
  const std::uint32_t offset = place.offset + part.offset;
  const Lane lane = lane_of(part.stored);
  if (place.kind == Kind::constant)
    return recipe_.constant(lane, bits_at(place.data + offset, part.stored));
  if (place.kind == Kind::reg) {
    const auto found = path_.registers.find({place.root, offset});
    return found != path_.registers.end() ? found->second : recipe_.constant(lane, 0);
  }
  if (place.kind == Kind::source) {
    const batch::Field field{place.root, offset, part.stored};
    const auto found = path_.fields.find(field);
    return found != path_.fields.end()
               ? found->second
               : recipe_.load(field, name_of(*plan_.sources[place.root].component, field));
  }
  if (const auto found = lookups_.find(Id{place.root}); found != lookups_.end())
    found->second->read.insert(offset);
  const kernels::FieldRead fetch{offset, size_of(part.stored)};
  const std::pair<batch::Field, Id> address[] = {{given, Id{place.root}}};
  return recipe_.result(
      recipe_.call({"read", sizeof(Exchange), fetch, true}, address, sound_lanes()),
      {0, offsetof(Exchange, found), part.stored});
}

void Translator::write_part(Place place, const Part& part, Id value) {
  const std::uint32_t offset = place.offset + part.offset;
  if (place.kind == Kind::foreign) throw Unsupported{"changes another entity"};
  if (place.kind == Kind::constant)
    throw Unsupported{"changes a value that holds more than numbers"};
  if (place.kind == Kind::reg) {
    path_.registers[{place.root, offset}] = value;
    return;
  }
  // For its name.
  read_part(place, part);
  path_.fields[{place.root, offset, part.stored}] = value;
  plan_.sources[place.root].written.insert(offset);
}

Ids Translator::read(Place place, const TypeInfo& type) {
  Ids values;
  for (const Part& part : require_parts(type)) values.push_back(read_part(place, part));
  return values;
}

void Translator::write(Place place, const TypeInfo& type, const Ids& values) {
  for (std::size_t i = 0; const Part& part : require_parts(type))
    write_part(place, part, values[i++]);
}

// A register can also stand for a constant that has no parts, such as the text that a node is
// given.
void Translator::copy(const Frame& to_frame, ir::Operand to, const Frame& from_frame,
                      ir::Operand from) {
  const TypeInfo& type = from_frame.scope.type_of(from);
  const Place original = place_of(from_frame, from);
  if (original.kind == Kind::constant && to.space == ir::Space::reg &&
      !to_frame.scope.is_reference(to) && !whole_parts_of(type)) {
    path_.places[to_frame.first_register + to.index] = original;
  } else {
    const Ids values = read(original, type);
    write(place_of(to_frame, to), type, values);
  }
}

void Translator::reach_field() {
  const ir::Op op = instruction_->op;
  const std::size_t owner = op == ir::Op::write_field ? 0 : 1;
  const FieldInfo& field = frame_->owner.symbols.fields[operand(owner + 1).index].field();
  const Place place = place_of(owner);
  if (op == ir::Op::field || op == ir::Op::writable_field) return bind(place.at(field.offset));
  if (field.storage == Storage::exact) {
    return op == ir::Op::read_field ? write(0, read(place.at(field.offset), *field.type))
                                    : write(place.at(field.offset), *field.type, read(2));
  }
  const auto parts = batch::parts_of(field);
  if (!parts)
    throw Unsupported{
        fmt::format("uses the field '{}', whose C++ type has to be converted", field.name)};
  const Part& part = parts->front();
  op == ir::Op::read_field ? write(0, {as_held(recipe_, read_part(place, part), *field.type)})
                           : write_part(place, part, as_stored(recipe_, read_one(2), part));
}

Id Translator::array_length() {
  return read_part(place_of(1), {offsetof(detail::RawArray, size), Stored::i64});
}

// No kernel changes an array, so its elements can be read where they lie.
Place Translator::element() {
  const Id index = recipe_.convert(Lane::u64, read_one(2));
  const Id is_within = recipe_.apply(Op::less, index, recipe_.convert(Lane::u64, array_length()));
  hand_over(recipe_.apply(Op::invert, is_within), {});
  const Id first = read_part(place_of(1), {offsetof(detail::RawArray, data), Stored::u64});
  const Id offset =
      recipe_.apply(Op::multiply, index, recipe_.constant(std::uint64_t{type_of(0).size()}));
  const Id address = recipe_.select(is_within, recipe_.apply(Op::add, first, offset),
                                    recipe_.constant(std::uint64_t{0}));
  if (const auto known = recipe_.constant_of(address); known && *known != 0)
    return {Kind::constant, 0, 0, reinterpret_cast<const std::byte*>(*known)};
  return {Kind::foreign, std::to_underlying(address)};
}

// One instance must not be two sources, since a kernel does all its loads before its stores.
std::uint32_t Translator::own_source(const TypeInfo& component) {
  std::vector<TickPlan::Source>& sources = plan_.sources;
  const auto found = std::ranges::find_if(
      sources, [&](const auto& source) { return are_related(*source.component, component); });
  const auto number = static_cast<std::uint32_t>(found - sources.begin());
  if (found == sources.end()) {
    sources.push_back({&component});
  } else if (found->component != &component && found->component->is_a(component)) {
    // The entity may have another instance that is of that class too.
    const Id heirs = look_up(*found->component, recipe_.entity());
    hand_over(recipe_.apply(Op::invert,
                            recipe_.apply(Op::equal, heirs, look_up(component, recipe_.entity()))),
              {});
  } else if (found->component != &component) {
    throw Unsupported{fmt::format("uses {}, which may be the same instance as its {}",
                                  component.name, found->component->name)};
  }
  return number;
}

Id Translator::look_up(const TypeInfo& component, Id entity) {
  Lookup& lookup = plan_.surroundings->lookups.emplace_back(
      &component, location_of(frame_->owner, instruction_->site));
  const kernels::InstanceSearch find{&lookup};
  const std::pair<batch::Field, Id> argument[] = {{given, entity}};
  const Id failed = recipe_.call({"find " + component.name, sizeof(Exchange), find, true}, argument,
                                 sound_lanes());
  hand_over(failed, {});
  const Id address = recipe_.result(failed, {0, offsetof(Exchange, found), Stored::u64});
  lookups_[address] = &lookup;
  return address;
}

void Translator::find_component() {
  const TypeInfo& component = *frame_->owner.symbols.components[operand(1).index];
  if (instruction_->op == ir::Op::component && read_one(2) != recipe_.entity())
    return bind({Kind::foreign, std::to_underlying(look_up(component, read_one(2)))});
  const std::uint32_t source = own_source(component);
  if (source != 0 && !component.is_on_every_entity)
    hand_over(recipe_.apply(Op::invert, recipe_.present(source)), {});
  bind({Kind::source, source});
}

}  // namespace magnetar::vectorize
