#include "ship/usage.hpp"

#include <algorithm>

namespace magnetar::ship {

Usage::Usage(host::Project& project, std::span<const Library> built_in)
    : catalogue_(project.catalogue) {
  for (const Library& library : built_in) index(library);
  for (const Library& plugin : project.plugins.libraries()) index(plugin);
  for (const Library& plugin : project.plugins.libraries()) add_library(plugin.name);
  // A node or a subsystem may look for any of these, and they cost little.
  for (const auto& [type, header] : headers_by_type_) {
    if (type != nullptr && type->has_instances() &&
        libraries_by_header_.at(header)->name == standard_library) {
      add(type);
    }
  }
  // What is pressed is part of the world's hash, whether or not a graph asks.
  add_subsystem("input");
  for (const json::Value& table : project.settings.tables) add_subsystem(table.key);
  for (const host::Project::Scene& scene : project.scenes()) add(scene.file.plan);
  for (const auto& [name, plan] : project.cpp_prefabs()) add(plan);
}

void Usage::index(const Library& library) {
  const auto note = [&](const auto&... lists) {
    const auto note_one = [&](const auto& one) {
      libraries_by_header_.emplace(one.header, &library);
    };
    (std::ranges::for_each(lists, note_one), ...);
  };
  note(library.types, library.nodes, library.subsystems, library.prefabs, library.asset_kinds);
  // The type of an enum does not say where it was declared.
  for (const detail::TypeDeclaration& declared : library.types) {
    using enum detail::DeclaredKind;
    if (declared.kind == alias) continue;
    const std::string name = std::string(built_in_prefix) + declared.name;
    const auto type =
        declared.kind == component || declared.kind == interface ? catalogue_.types.component(name)
                                                                 : catalogue_.types.named(name);
    headers_by_type_.emplace(type.value_or(nullptr), declared.header);
  }
}

void Usage::add(const ir::Class& compiled) {
  const ir::Symbols& symbols = compiled.symbols;
  for (const NodeInfo* node : symbols.nodes) add(node);
  for (const TypeInfo* component : symbols.components) add(component);
  for (const ir::Member field : symbols.fields) add(field.owner);
  if (!std::ranges::contains(symbols.requests, Service::batch, &Request::service)) return;
  for (const Value& constant : symbols.constants) {
    if (constant.type().kind == TypeKind::string) add_names_within(constant.as<String>().view());
  }
}

void Usage::add(const image::Mentions& mentions) {
  for (const TypeInfo* type : mentions.types) add(type);
  for (const NodeInfo* node : mentions.nodes) add(node);
}

void Usage::add(const Plan& plan) {
  image::Archive archive(catalogue_);
  for (const Plan::Item& item : plan.items) archive.pass(item.components);
  add(archive.mentions);
}

void Usage::add(const TypeInfo* type) {
  if (type == nullptr || !types_.insert(type).second) return;
  if (const auto home = headers_by_type_.find(type); home != headers_by_type_.end())
    add_header(home->second);
  for (const detail::AssetKindDeclaration& kind : catalogue_.asset_kinds()) {
    if (kind.name == type->asset_kind) add_header(kind.header);
  }
  add(type->key);
  add(type->element);
  for (const FieldInfo& field : type->fields) add(field.type);
  for (const Handler& handler : type->handlers) add(handler.event);
  for (const Implementation& given : type->implementations) add(given.interface);
  for (const FunctionInfo& function : type->functions) {
    for (const ParameterInfo& param : function.params) add(param.type);
    for (const ParameterInfo& result : function.results) add(result.type);
  }
}

void Usage::add(const NodeInfo* node) { add_header(node->header); }

void Usage::add_header(const std::string& header) {
  const Library* library = find_or_null(libraries_by_header_, header);
  if (library == nullptr || !headers_.insert(header).second) return;
  if (used_.insert(library).second && library->name != standard_library) add_library(library->name);
  for (const auto& [type, home] : headers_by_type_) {
    if (home == header) add(type);
  }
  for (const NodeInfo& node : catalogue_.nodes()) {
    if (node.header != header) continue;
    for (const Slot& slot : node.slots) add(slot.type);
    for (const TypeInfo* type : node.among) add(type);
  }
  for (const detail::SubsystemDeclaration& subsystem : catalogue_.subsystems()) {
    if (subsystem.header != header) continue;
    for (const std::string& need : subsystem.needs) add_subsystem(need);
  }
}

void Usage::add_library(std::string_view name) {
  for (const auto& [header, library] : libraries_by_header_) {
    if (library->name == name) add_header(header);
  }
}

void Usage::add_subsystem(const std::string& name) {
  for (const detail::SubsystemDeclaration& subsystem : catalogue_.subsystems()) {
    if (subsystem.name == name) add_header(subsystem.header);
  }
}

void Usage::add_names_within(std::string_view text) {
  for (const TypeInfo& type : catalogue_.types.all()) {
    if (type.kind == TypeKind::component && text.contains(type.name)) add(&type);
  }
  for (const NodeInfo& node : catalogue_.nodes()) {
    if (node.kind == NodeKind::event && text.contains(node.name)) add(&node);
  }
}

std::set<std::string> Usage::asset_kinds() const {
  std::set<std::string> kinds;
  for (const detail::AssetKindDeclaration& kind : catalogue_.asset_kinds()) {
    if (has_header(kind.header)) kinds.insert(kind.name);
  }
  return kinds;
}

}  // namespace magnetar::ship
