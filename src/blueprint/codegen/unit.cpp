#include "blueprint/codegen/unit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "blueprint/codegen/spelling.hpp"

namespace magnetar::codegen {

namespace {

FindClass index_of(std::span<const ir::Class> classes) {
  std::unordered_map<const TypeInfo*, const ir::Class*> by_type;
  for (const ir::Class& compiled : classes) by_type.emplace(compiled.type, &compiled);
  return [known = std::move(by_type)](const TypeInfo& type) { return known.at(&type); };
}

}  // namespace

std::size_t length_of(const ir::Function& function) {
  std::size_t length = 0;
  for (const ir::Block& block : function.blocks) length += block.code.size();
  return length;
}

Unit::Unit(std::span<const ir::Class> all, std::span<const ir::Class> some)
    : Unit(index_of(all), some) {}

Unit::Unit(FindClass find_class, std::span<const ir::Class> some)
    : exported(some), find_class_(std::move(find_class)) {
  std::set<const ir::Function*> added;
  for (const ir::Class& compiled : some) {
    type_name(*compiled.type);
    for (std::uint32_t i = 0; i < compiled.functions.size(); ++i) {
      functions.emplace_back(compiled.type, i);
      added.insert(&compiled.functions[i]);
    }
  }
  for (std::size_t i = 0; i < functions.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    can_be_optimised =
        can_be_optimised && length_of(body_of(functions[i])) <= longest_in_optimised_file;
    add_callees(functions[i], added);
  }
}

void Unit::add_callees(ir::Member caller, std::set<const ir::Function*>& added) {
  for (const ir::Block& block : body_of(caller).blocks) {
    for (const ir::Instruction& instruction : block.code) {
      if (instruction.op != ir::Op::call && instruction.op != ir::Op::call_on) continue;
      const ir::Member callee =
          class_of(*caller.owner).symbols.functions[instruction.operands[0].index];
      if (added.insert(&body_of(callee)).second) functions.push_back(callee);
    }
  }
}

std::string Unit::type_name(const TypeInfo& type) {
  switch (type.kind) {
    case TypeKind::integer:
    case TypeKind::enumeration: return "Int";
    case TypeKind::string: return "String";
    case TypeKind::entity: return "Entity";
    case TypeKind::asset: return "AssetId";
    case TypeKind::vector: return type.cpp_name.substr(type.cpp_name.rfind(':') + 1);
    case TypeKind::array: return fmt::format("Array<{}>", type_name(*type.element));
    case TypeKind::set: return fmt::format("Set<{}>", type_name(*type.key));
    case TypeKind::map:
      return fmt::format("Map<{}, {}>", type_name(*type.key), type_name(*type.element));
    default:
      if (type.is_blueprint) {
        const auto [entry, is_new] = class_numbers_.try_emplace(&type, classes.size());
        if (is_new) classes.push_back(&type);
        return identifier(type.name, 'c', entry->second);
      }
      if (type.is_authored()) {
        const auto place = std::ranges::find(structs, &type) - structs.begin();
        if (place == std::ssize(structs)) structs.push_back(&type);
        return identifier(type.name, 's', place);
      }
      if (!type.header.empty()) {
        headers.insert(type.header);
        declared_types.emplace(type.cpp_name, &type);
      }
      return type.cpp_name;
  }
}

std::string Unit::field_name(ir::Member field) {
  type_name(*field.owner);
  return field.owner->is_authored() ? identifier(field.field().name, 'v', field.index)
                                    : field.field().cpp_name;
}

std::string Unit::function_name(ir::Member function) {
  return type_name(*function.owner) + "_" +
         identifier(function.function().name, 'f', function.index);
}

const ir::Function& Unit::body_of(ir::Member function) const {
  return class_of(*function.owner).functions[function.index];
}

std::string Unit::heading(const ir::Class& owner, std::size_t function) {
  const FunctionInfo& signature = owner.type->functions[function];
  const bool returns = signature.results.size() == 1;
  std::string text = fmt::format("{} {}(Activation& run, {}& self, int depth",
                                 returns ? type_name(*signature.results[0].type) : "void",
                                 function_name({owner.type, static_cast<std::uint32_t>(function)}),
                                 type_name(*owner.type));
  for (std::size_t i = 0; i < signature.params.size(); ++i) {
    text += fmt::format(", {} {}", type_name(*signature.params[i].type),
                        identifier(owner.functions[function].registers[i].name, 'r', i));
  }
  for (std::size_t i = 0; !returns && i < signature.results.size(); ++i) {
    text += fmt::format(", {}& {}", type_name(*signature.results[i].type),
                        identifier(signature.results[i].name, 'o', i));
  }
  for (std::size_t i = 0; const TypeInfo* component : handed_components(owner, function)) {
    text +=
        fmt::format(", Found<{}> {}", type_name(*component), identifier(component->name, 'h', i++));
  }
  return text + ")";
}

bool Unit::is_tick(const FunctionInfo& function) {
  return function.kind == FunctionKind::engine_event && function.name == "on_tick";
}

std::vector<const TypeInfo*> Unit::handed_components(const ir::Class& owner, std::size_t function) {
  std::vector<const TypeInfo*> components;
  if (!is_tick(owner.type->functions[function])) return components;
  for (const ir::Block& block : owner.functions[function].blocks) {
    for (const ir::Instruction& instruction : block.code) {
      if (instruction.op != ir::Op::own_component) continue;
      const TypeInfo* component = owner.symbols.components[instruction.operands[1].index];
      if (!std::ranges::contains(components, component)) components.push_back(component);
    }
  }
  return components;
}

std::size_t Unit::link(const Link& wanted) {
  const auto [entry, is_new] = link_numbers_.try_emplace(
      {wanted.kind, wanted.type, wanted.constant, wanted.request}, links.size());
  if (is_new) links.push_back(wanted);
  return entry->second;
}

std::string Unit::pool(const TypeInfo& component) {
  return fmt::format("linked<detail::PoolView>(run, {})", link({Link::Kind::pool, &component}));
}

std::string Unit::descriptor(const TypeInfo& type) {
  return fmt::format("linked<const Type>(run, {})", link({Link::Kind::type, &type}));
}

std::size_t Unit::request(const TypeInfo& owner, std::uint32_t index) {
  return link({Link::Kind::request, &owner, nullptr, index});
}

std::size_t Unit::site(const ir::Class& owner, std::uint32_t index) {
  const Location& where = owner.symbols.sites[index];
  const auto [entry, is_new] = site_numbers_.try_emplace(&where, sites.size());
  if (is_new && sites.emplace_back(where).file.empty()) sites.back().file = owner.file;
  return entry->second;
}

std::string Unit::constant(const Value& value) {
  return fmt::format("linked<const {}>(run, {})", type_name(value.type()),
                     link({Link::Kind::constant, nullptr, &value}));
}

}  // namespace magnetar::codegen
