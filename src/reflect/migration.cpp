#include "reflect/migration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <unordered_set>

#include "abi/raw_map.hpp"
#include "core/past_limit.hpp"
#include "core/stack_room.hpp"
#include "reflect/value_json.hpp"

namespace magnetar {
namespace {

constexpr const char* rename_hint = R"(if it was renamed, list the old name under "was")";

bool is_container(const TypeInfo& type) {
  return type.kind >= TypeKind::array && type.kind <= TypeKind::set;
}
bool has_fields(const TypeInfo& type) { return type.kind >= TypeKind::structure; }

const std::byte* part_of(const void* owner, const FieldInfo& field) {
  return static_cast<const std::byte*>(owner) + field.offset;
}

const TypeInfo& author_of(const FieldInfo& field, const TypeInfo& owner) {
  const auto index = static_cast<std::size_t>(&field - owner.fields.data());
  const TypeInfo* author = &owner;
  while (author->parent != nullptr && index < author->parent->fields.size())
    author = author->parent;
  return *author;
}

std::string_view key_of_state(const FieldInfo& field, const TypeInfo& owner) {
  return author_of(field, owner).key_of_node_state(field);
}

}  // namespace

bool is_same(const TypeInfo& type, const void* a, const void* b) {
  return type.equal(a, b) || (!type.equal(a, a) && type.hash(a) == type.hash(b));
}

// No two have one successor, and one that has kept its name comes first.
Migration::Migration(Types& types, const Types::Table& former, const FindSuccessor& find)
    : types_(types) {
  std::unordered_set<const TypeInfo*> taken;
  for (const TypeInfo& type : former) {
    if (type.element != nullptr || type.key != nullptr || type.is_hidden) continue;
    named_.push_back(&type);
    const TypeInfo* heir = successors_[&type] = find(type);
    if (heir != nullptr && heir->name == type.name) taken.insert(heir);
  }
  for (const TypeInfo* type : named_) {
    const TypeInfo*& heir = successors_[type];
    if (heir != nullptr && heir->name != type->name && !taken.insert(heir).second) heir = nullptr;
  }
}

const TypeInfo* Migration::successor(const TypeInfo& former) {
  if (!former.is_of_project) return &former;
  if (const auto known = successors_.find(&former); known != successors_.end())
    return known->second;
  const TypeInfo* key = former.key != nullptr ? successor(*former.key) : nullptr;
  const TypeInfo* element = former.element != nullptr ? successor(*former.element) : nullptr;
  const TypeInfo* heir = nullptr;
  if (former.kind == TypeKind::entity) {
    heir = element != nullptr ? &types_.ref_to(*element) : &types_.entity;
  } else if (former.kind == TypeKind::array) {
    if (element != nullptr) heir = &types_.array_of(*element);
  } else if (key != nullptr && key->can_be_key()) {
    if (former.kind == TypeKind::set) heir = &types_.set_of(*key);
    if (element != nullptr) heir = &types_.map_of(*key, *element);
  }
  return successors_[&former] = heir;
}

// A rename that is undone leaves the former name only in the old type.
const FieldInfo* Migration::successor(const FieldInfo& field, const TypeInfo& owner,
                                      const TypeInfo& heir) {
  if (!field.is_node_state) {
    const FieldInfo* found = heir.find_field(field.name);
    for (const std::string& former : field.was) {
      if (found == nullptr) found = heir.find_field(former);
    }
    return found;
  }
  const std::string_view key = key_of_state(field, owner);
  const auto state_in = [&](const TypeInfo* author) -> const FieldInfo* {
    const FieldInfo* state =
        author != nullptr && heir.is_a(*author) ? author->find_node_state(key) : nullptr;
    return state == nullptr ? nullptr : &heir.fields[state - author->fields.data()];
  };
  const FieldInfo* found = state_in(successor(author_of(field, owner)));
  const auto has_key = [&](const FieldInfo& other) {
    return other.is_node_state && key_of_state(other, owner) == key;
  };
  if (found != nullptr || std::ranges::count_if(owner.fields, has_key) > 1) return found;
  // Its node may have moved to an ancestor or an heir.
  for (const TypeInfo* author = &heir; author != nullptr && found == nullptr;
       author = author->parent)
    found = state_in(author);
  return found;
}

std::vector<Migration::FieldMove>& Migration::moves_between(const TypeInfo& from,
                                                            const TypeInfo& to) {
  const auto [entry, is_new] = moves_.try_emplace({&from, &to});
  std::vector<FieldMove>& moves = entry->second;
  if (!is_new) return moves;
  for (const FieldInfo& field : from.fields) {
    const FieldInfo* heir = successor(field, from, to);
    // Its new name may be that of another old field, which then wins.
    const FieldInfo* rival = heir != nullptr ? from.find_field(heir->name) : nullptr;
    if (heir != nullptr && (rival == nullptr || rival == &field || rival->name != heir->name)) {
      moves.push_back({&field, heir, is_alike(*field.type, *heir->type)});
    } else if (!field.is_node_state) {
      note({}, fmt::format("{}.{} is gone, so its values are dropped", from.name, field.name),
           rename_hint);
    }
  }
  return moves;
}

bool Migration::is_alike(const TypeInfo& from, const TypeInfo& to) {
  if (&from == &to) return true;
  const auto [entry, is_new] = alike_.try_emplace({&from, &to});
  if (std::vector<Pair> assumed; is_new) entry->second = is_alike(from, to, assumed);
  return entry->second;
}

// A struct may hold itself within a container, so what has been reached counts as alike.
bool Migration::is_alike(const TypeInfo& from, const TypeInfo& to, std::vector<Pair>& assumed) {
  if (&from == &to || std::ranges::contains(assumed, Pair(&from, &to))) return true;
  if (from.kind != to.kind) return false;
  if (from.kind == TypeKind::entity) return true;
  if (!from.is_of_project || !to.is_of_project) return false;
  if (from.kind == TypeKind::enumeration) {
    return std::ranges::all_of(from.enumerators, [&](const auto& enumerator) {
      return to.find_enumerator(enumerator.first) == enumerator.second;
    });
  }
  assumed.emplace_back(&from, &to);
  if (is_container(from)) {
    return (from.key == nullptr || is_alike(*from.key, *to.key, assumed)) &&
           (from.element == nullptr || is_alike(*from.element, *to.element, assumed));
  }
  return std::ranges::equal(from.fields, to.fields, [&](const FieldInfo& a, const FieldInfo& b) {
    return successor(a, from, to) == &b && is_alike(*a.type, *b.type, assumed);
  });
}

bool Migration::keeps_field(const TypeInfo& former, std::string_view name, bool needs_default) {
  const TypeInfo& type = *successor(former);
  const FieldInfo* field = former.find_field(name);
  const FieldInfo* heir = type.find_field(name);
  if (field == nullptr || heir == nullptr) return field == heir;
  const bool is_widened =
      field->type->kind == TypeKind::integer && heir->type->kind == TypeKind::real;
  if (heir != successor(*field, former, type) ||
      (heir->type != successor(*field->type) && !is_widened))
    return false;
  Value initial(*heir->type);
  return !needs_default ||
         (convert(*field->type, part_of(Value(former).data(), *field), *heir->type,
                  initial.data()) &&
          is_same(*heir->type, initial.data(), part_of(Value(type).data(), *heir)));
}

bool Migration::keeps_literals() {
  const auto is_kept = [&](const TypeInfo* type) {
    const TypeInfo* heir = successor(*type);
    return heir != nullptr && heir->name == type->name && heir->kind == type->kind &&
           heir->has_instances() == type->has_instances() &&
           heir->enumerators == type->enumerators &&
           heir->former_enumerators == type->former_enumerators;
  };
  const auto keeps_fields = [&](const TypeInfo* type) {
    return type->kind != TypeKind::structure ||
           std::ranges::all_of(type->fields, [&](const FieldInfo& field) {
             const auto keeps = [&](const std::string& name) {
               return keeps_field(*type, name, true);
             };
             return keeps(field.name) && std::ranges::all_of(field.was, keeps);
           });
  };
  return std::ranges::all_of(named_, is_kept) && std::ranges::all_of(named_, keeps_fields);
}

bool Migration::was_first(const Value& entry) {
  return std::ranges::any_of(named_, [&](const TypeInfo* former) {
    if (successor(*former) != &entry.type()) return false;
    Value first(*former);
    return migrate(first) && entry.type().equal(first.data(), entry.data());
  });
}

void Migration::convert_fields(const TypeInfo& from_type, const void* from, const TypeInfo& to_type,
                               void* to) {
  for (FieldMove& move : moves_between(from_type, to_type)) {
    const TypeInfo& old_type = *move.from->type;
    const TypeInfo& new_type = *move.to->type;
    bool fits = true;
    if (move.from->storage == Storage::exact && move.to->storage == Storage::exact) {
      void* target = static_cast<std::byte*>(to) + move.to->offset;
      if (move.is_alike) {
        new_type.assign(target, part_of(from, *move.from));
      } else {
        fits = convert(old_type, part_of(from, *move.from), new_type, target);
      }
    } else {
      Value part = move.to->value_in(to);
      fits = convert(old_type, move.from->value_in(from).data(), new_type, part.data());
      move.to->write(to, part.data());
    }
    if (fits || move.to->is_node_state || std::exchange(move.is_noted, true)) continue;
    note({},
         fmt::format("{}.{} held what does not fit {}, so there it has its default", to_type.name,
                     move.to->name, new_type.name),
         new_type.kind == TypeKind::enumeration ? rename_hint : "");
  }
}

bool Migration::convert_items(const TypeInfo& from_type, const void* from, const TypeInfo& to_type,
                              void* to) {
  const bool is_map = to_type.kind == TypeKind::map;
  if (is_map != (from_type.kind == TypeKind::map)) return false;
  const auto first_of = [](const TypeInfo& type) -> const TypeInfo& {
    return type.kind == TypeKind::array ? *type.element : *type.key;
  };
  const TypeInfo& old_first = first_of(from_type);
  const detail::RawArray& firsts = from_type.kind == TypeKind::array
                                       ? *static_cast<const detail::RawArray*>(from)
                                       : static_cast<const detail::RawSet*>(from)->keys;
  Value items(to_type);
  // Two keys can become one, and then the second is lost.
  const auto add = [&](std::int64_t i) {
    Value first(first_of(to_type));
    if (!convert(old_first, firsts.at(i, old_first.size()), first.type(), first.data()))
      return false;
    if (to_type.kind == TypeKind::array) {
      to_type.push(items.data(), first.data());
      return true;
    }
    if (detail::position_in_set(to_type, items.data(), first.data()) >= 0) return false;
    if (!is_map) return detail::add_to_set(to_type, items.data(), first.data()) >= 0;
    Value second(*to_type.element);
    const detail::RawArray& seconds = static_cast<const detail::RawMap*>(from)->values;
    if (!convert(*from_type.element, seconds.at(i, from_type.element->size()), second.type(),
                 second.data()))
      return false;
    detail::set_in_map(to_type, items.data(), first.data(), second.data());
    return true;
  };
  std::int64_t lost = 0;
  for (std::int64_t i = 0; i < firsts.size; ++i) {
    try {
      lost += with_stack_room([&] { return add(i); }) ? 0 : 1;
    } catch (const PastLimit&) {
      lost += firsts.size - i;
      break;
    }
  }
  if (lost != 0 && lost == firsts.size) return false;
  if (lost != 0) note({}, fmt::format("the items that do not fit {} are left out", to_type.name));
  to_type.assign(to, items.data());
  return true;
}

bool Migration::convert(const TypeInfo& from_type, const void* from, const TypeInfo& to_type,
                        void* to) {
  if (is_alike(from_type, to_type)) {
    to_type.assign(to, from);
    return true;
  }
  if (has_fields(from_type) || has_fields(to_type)) {
    if (from_type.kind == to_type.kind) convert_fields(from_type, from, to_type, to);
    return from_type.kind == to_type.kind;
  }
  if (is_container(from_type) || is_container(to_type)) {
    return is_container(from_type) && is_container(to_type) &&
           convert_items(from_type, from, to_type, to);
  }
  if (from_type.kind == TypeKind::integer && to_type.kind == TypeKind::real) {
    *static_cast<double*>(to) = static_cast<double>(*static_cast<const std::int64_t*>(from));
    return true;
  }
  if (from_type.is_lanewise() && to_type.is_lanewise() &&
      from_type.lanes.size() <= to_type.lanes.size()) {
    std::memcpy(to, from, from_type.lanes.size() * sizeof(float));
    return true;
  }
  const auto is_handle = [](const TypeInfo& type) {
    return type.kind == TypeKind::entity || type.kind == TypeKind::asset;
  };
  if (is_handle(from_type) || is_handle(to_type)) return false;
  // What is left fits if its literal does, as an enum's name or a whole float may.
  Value read(to_type);
  if (!read_json(to_json(from_type, from), to_type, read.data())) return false;
  to_type.assign(to, read.data());
  return true;
}

bool Migration::migrate(Value& value) {
  if (!value.type().is_of_project) return true;
  const TypeInfo* heir = successor(value.type());
  if (heir == nullptr) return false;
  if (is_alike(value.type(), *heir)) {
    value.retype(*heir);
    return true;
  }
  Value next(*heir);
  if (!convert(value.type(), value.data(), *heir, next.data())) return false;
  value = std::move(next);
  return true;
}

void Migration::note(Location where, std::string message, std::string hint) {
  const auto is_known = [&](const Diagnostic& known) {
    return known.message == message && known.location.node == where.node &&
           known.location.file == where.file;
  };
  if (std::ranges::any_of(notes_, is_known)) return;
  notes_.push_back({Severity::warning, std::move(where), std::move(message), std::move(hint)});
}

}  // namespace magnetar
