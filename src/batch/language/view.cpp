#include "batch/language/view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "batch/language/refusal.hpp"
#include "core/suggest.hpp"

namespace magnetar::batch::language {
namespace {

using expression::Kind;
using expression::Term;

constexpr std::string_view lane_letters[] = {"xyzw", "rgba"};

[[noreturn]] void refuse_entry(std::uint32_t place) {
  refuse("expected a component, or an alias for one or for a field",
         "write it like Mover, or like pos = Transform.position", place);
}

}  // namespace

void Place::require_value() const {
  if (!parts.empty()) return;
  if (type->kind == TypeKind::component || type->kind == TypeKind::structure) {
    refuse(fmt::format("{} is a whole {}, not a value", path,
                       type->kind == TypeKind::component ? "component" : "struct"),
           fmt::format("name one of its fields: {}", fmt::join(type->field_names(), ", ")));
  }
  refuse(type->is_number() ? fmt::format("{} is of a C++ type that has no lane", path)
                           : fmt::format("{} is of type {}", path, type->name),
         "a batch expression works on f32, f64, i32, i64, u32, u64, bools and vectors");
}

Place Place::lane(std::size_t index) const {
  return {component, type, parts[index].offset, {parts[index]}, path + '.' + type->lanes[index]};
}

std::size_t lane_named(std::string_view name, std::size_t width) {
  if (width == 1)
    refuse(fmt::format("a single value has no '{}'", name), "only vectors have lanes");
  for (const std::string_view letters : lane_letters) {
    if (name.size() == 1 && letters.find(name) < width) return letters.find(name);
  }
  refuse(fmt::format("a vector of {} has no lane '{}'", width, name),
         fmt::format("it has {}", fmt::join(lane_letters[0].substr(0, width), ", ")));
}

Place ViewNames::member_of(const Place& whole, std::string_view name) const {
  if (!whole.parts.empty()) return whole.lane(lane_named(name, whole.parts.size()));
  const TypeInfo& owner = *whole.type;
  if (owner.kind != TypeKind::component && owner.kind != TypeKind::structure) whole.require_value();
  const FieldInfo* field = owner.find_field(name);
  if (field == nullptr) {
    const std::vector<std::string> names = owner.field_names();
    refuse(
        fmt::format("{} has no field '{}'", owner.name, name),
        suggest(name, names,
                names.empty() ? "it has none" : fmt::format("it has {}", fmt::join(names, ", "))));
  }
  if (field->is_private && !(script_.is_insider && script_.is_insider(*field->declared_in))) {
    refuse(fmt::format("'{}' is private to {}", name, field->declared_in->name),
           R"(use it from a graph of that class, or remove its "private")");
  }
  Place member{whole.component,
               field->type,
               whole.offset + static_cast<std::uint32_t>(field->offset),
               {},
               whole.path + '.' + field->name};
  if (field->type == nullptr) refuse(member.path + " has no type", "mend its declaration");
  const TypeKind kind = field->type->kind;
  if (kind == TypeKind::structure && field->storage != Storage::exact) {
    refuse(member.path + " is converted when it is read", "declare it as a plain struct");
  }
  if (kind == TypeKind::boolean || kind == TypeKind::vector || field->type->is_number()) {
    member.parts = parts_of(*field).value_or(std::vector<Part>());
    for (Part& part : member.parts) part.offset += whole.offset;
  }
  return member;
}

Place ViewNames::whole(std::string_view component) {
  const auto spelling = script_.spellings.find(component);
  const Outcome<const TypeInfo*> found =
      types_.component(spelling == script_.spellings.end() ? component : spelling->second);
  if (!found) refuse(found.error().message, found.error().hint);
  const TypeInfo& type = **found;
  if (!type.has_instances()) {
    refuse(fmt::format("{} is {}, which has no instances", type.name,
                       type.is_interface ? "an interface" : "a library"),
           "name a class, or a component from C++");
  }
  named.emplace(component, &type);
  return {&type, &type, 0, {}, type.name};
}

ViewNames::Entry ViewNames::read(std::string_view text) {
  // A component alone needs no backticks, whatever spaces or slashes its name has.
  if (text.find_first_of("=.`") == std::string_view::npos) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    return {std::string(text), std::nullopt, whole(text)};
  }
  const auto [all, ends] = parse(text);
  if (ends.size() != 1) refuse_entry(1);
  std::span<const Term> terms = all;
  Entry entry;
  if (const Term& last = terms.back(); last.kind == Kind::assignment) {
    if (!last.text.empty() || last.operands[0] != 0 || terms[0].kind != Kind::name) refuse_entry(1);
    entry.alias = terms[0].text;
    terms = terms.subspan(1, terms.size() - 2);
  }
  entry.name = terms[0].text;
  for (const Term& term : terms) {
    const bool is_first = &term == terms.data();
    if (term.kind != (is_first ? Kind::name : Kind::member)) refuse_entry(term.column);
    entry.place =
        at(term, [&] { return is_first ? whole(term.text) : member_of(entry.place, term.text); });
  }
  return entry;
}

Place ViewNames::follow(std::string_view path) {
  Entry entry = read(path);
  if (entry.alias) refuse("expected a field", "write it like Transform.position", 1);
  return std::move(entry.place);
}

void ViewNames::add_with(std::string_view text) {
  const Entry entry = read(text);
  const TypeInfo* component = entry.place.component;
  if (!entry.alias && entry.place.type != component) refuse_entry(1);
  const auto give_name = [&](const std::string& name, const Place& place) {
    const Place& known = places_.try_emplace(name, place).first->second;
    if (known.component == place.component && known.path == place.path) return;
    refuse(fmt::format("'{}' already stands for {}", name, known.path), "choose another alias");
  };
  if (entry.alias) give_name(*entry.alias, entry.place);
  // An alias hides a component of its name.
  places_.try_emplace(entry.name, whole(entry.name));
  required_.push_back(component);
}

// A class and its heir are one instance, and so one source, whose stores both names see.
void ViewNames::give_source(const TypeInfo& component) {
  const TypeInfo* youngest = &component;
  for (const TypeInfo* other : required_) {
    if (other->is_a(*youngest)) {
      youngest = other;
    } else if (other->is_a(component) && !youngest->is_a(*other)) {
      refuse(
          fmt::format("{} could be the entity's {} or its {}", component.name, youngest->name,
                      other->name),
          fmt::format("leave {} out, and reach its fields through one of those", component.name));
    }
  }
  source_of(*youngest);
}

void ViewNames::add_without(std::string_view text) {
  const Entry entry = read(text);
  const TypeInfo& component = *entry.place.component;
  if (entry.alias || entry.place.type != &component) {
    refuse("expected a component alone", "only what is under with has aliases and fields");
  }
  const auto implies_it = [&](const TypeInfo* required) { return required->is_a(component); };
  if (component.is_on_every_entity || std::ranges::any_of(required_, implies_it)) {
    refuse(fmt::format("every entity of the view has a {}, so none would be left", component.name),
           "remove it from without");
  }
  sources.push_back({&component, Need::without});
}

Result<void> ViewNames::bind() {
  const auto each = [&](const std::vector<std::string>& entries, Error::In in,
                        auto step) -> Result<void> {
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
      try {
        step(i);
      } catch (Refusal& refusal) {
        Error error = error_for(std::move(refusal), in, entries[i]);
        error.line = i + 1;
        return std::unexpected(std::move(error));
      }
    }
    return {};
  };
  const auto& with = script_.with;
  const auto& without = script_.without;
  if (with.empty()) source_of(types_.transform_component);
  return each(with, Error::In::with, [&](std::size_t i) { add_with(with[i]); })
      .and_then([&] {
        return each(with, Error::In::with, [&](std::size_t i) { give_source(*required_[i]); });
      })
      .and_then([&] {
        return each(without, Error::In::without, [&](std::size_t i) { add_without(without[i]); });
      });
}

std::optional<Place> ViewNames::find(std::string_view name) {
  if (const auto found = places_.find(name); found != places_.end()) return found->second;
  const TypeInfo& transform = types_.transform_component;
  if (name != transform.name) return std::nullopt;
  return Place{&transform, &transform, 0, {}, transform.name};
}

std::vector<std::string> ViewNames::names() const {
  std::vector<std::string> all{types_.transform_component.name};
  for (const auto& [name, place] : places_) all.push_back(name);
  return all;
}

std::uint32_t ViewNames::source_of(const TypeInfo& component) {
  const auto found = std::ranges::find_if(sources, [&](const Viewed& source) {
    return source.need == Need::with && source.component->is_a(component);
  });
  const auto number = static_cast<std::uint32_t>(found - sources.begin());
  if (found == sources.end()) sources.push_back({&component, Need::with});
  return number;
}

}  // namespace magnetar::batch::language
