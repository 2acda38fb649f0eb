#include "batch/fields.hpp"

#include <algorithm>

namespace magnetar::batch {
namespace {

bool add_parts(const FieldInfo& field, Part at, std::vector<Part>& parts);

bool add_part(Stored stored, Part at, std::vector<Part>& parts) {
  at.stored = stored;
  parts.push_back(std::move(at));
  return true;
}

bool add_parts(const TypeInfo& type, const Part& at, std::vector<Part>& parts) {
  switch (type.kind) {
    case TypeKind::boolean: return add_part(Stored::boolean, at, parts);
    case TypeKind::integer:
    case TypeKind::enumeration: return add_part(Stored::i64, at, parts);
    case TypeKind::real: return add_part(Stored::f64, at, parts);
    case TypeKind::entity: return add_part(Stored::u64, at, parts);
    case TypeKind::vector:
      for (std::uint32_t offset = at.offset; const char lane : type.lanes) {
        parts.push_back({offset, Stored::f32, false, at.path + '.' + lane});
        offset += sizeof(float);
      }
      return true;
    case TypeKind::structure:
      return std::ranges::all_of(type.fields, [&](const FieldInfo& field) {
        return add_parts(field, {.offset = at.offset, .path = at.path + '.' + field.name}, parts);
      });
    default: return false;
  }
}

bool add_parts(const FieldInfo& field, Part at, std::vector<Part>& parts) {
  if (field.type == nullptr) return false;
  at.offset += static_cast<std::uint32_t>(field.offset);
  at.saturates = field.storage == Storage::float32;
  switch (field.storage) {
    case Storage::exact: return add_parts(*field.type, at, parts);
    case Storage::float32: return add_part(Stored::f32, at, parts);
    case Storage::int32: return add_part(Stored::i32, at, parts);
    case Storage::uint32: return add_part(Stored::u32, at, parts);
    case Storage::int64: return add_part(Stored::i64, at, parts);
    case Storage::uint64: return add_part(Stored::u64, at, parts);
    default:
      // A `Ref` is an entity and nothing else.
      return field.type->kind == TypeKind::entity && add_part(Stored::u64, at, parts);
  }
}

}  // namespace

std::optional<std::vector<Part>> parts_of(const TypeInfo& type) {
  std::vector<Part> parts;
  return add_parts(type, {}, parts) ? std::optional(std::move(parts)) : std::nullopt;
}

std::optional<std::vector<Part>> parts_of(const FieldInfo& field) {
  std::vector<Part> parts;
  return add_parts(field, {}, parts) ? std::optional(std::move(parts)) : std::nullopt;
}

}  // namespace magnetar::batch
