#include "host/analysis/lexicon.hpp"

#include <algorithm>

#include "blueprint/compiler/core_nodes.hpp"
#include "blueprint/compiler/macros.hpp"
#include "core/installation.hpp"
#include "json/write.hpp"
#include "reflect/catalogue_json.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::host {
namespace {

using Kind = live::TypeEntry::Kind;

live::PinEntry entry_of(const Slot& slot) {
  return {.name = slot.name,
          .type = slot.type != nullptr ? slot.type->name : "",
          .initial = slot.initial ? json::write_line(*slot.initial) : "",
          .was = slot.was,
          .is_place = slot.role == Role::place,
          .defaults_to_self = slot.role == Role::target || slot.defaults_to_self};
}

Kind kind_of(const TypeInfo& type) {
  if (type.kind == TypeKind::structure) return Kind::structure;
  if (type.kind == TypeKind::enumeration) return Kind::enumeration;
  if (type.is_interface) return Kind::interface;
  return type.is_library ? Kind::library : type.is_blueprint ? Kind::blueprint : Kind::component;
}

json::Value as_document(const Plan& plan, std::size_t item = 0) {
  const auto path_of = [&](Entity entity) {
    const std::string& path = plan.items.at(std::to_underlying(entity) - 1).path;
    return path.empty() ? "." : path;
  };
  json::Value components = json::Value::object();
  for (const Value& component : plan.items[item].components)
    components.add("magnetar/" + component.type().name,
                   to_json(component.type(), component.data(), path_of));
  json::Value children = json::Value::object();
  for (std::size_t child = item + 1; child < plan.items.size(); ++child) {
    if (plan.items[child].parent == item)
      children.add(plan.name_of(plan.items[child]), as_document(plan, child));
  }
  json::Value document = json::Value::object();
  document.add("components", std::move(components));
  document.add("children", std::move(children));
  return document;
}

class Lexicographer {
 public:
  explicit Lexicographer(Project& project) : project_(project), catalogue_(project.catalogue) {}

  void note_sources(const Library& library) {
    std::vector<std::string> folders = library.include_folders;
    if (folders.empty()) folders.push_back(installation().private_headers);
    NameMap<std::string> paths;
    const auto note = [&](const std::string& name, const std::string& header, int line) {
      const auto [path, is_new] = paths.try_emplace(header);
      for (const std::filesystem::path folder : folders) {
        std::error_code ignored;
        if (is_new && exists(folder / header, ignored)) path->second = folder / header;
      }
      sources_.try_emplace(name, path->second, line);
    };
    for (const detail::NodeDeclaration& node : library.nodes)
      note(node.name, node.header, node.line);
    for (const detail::TypeDeclaration& type : library.types)
      note(":" + type.name, type.header, type.line);
  }

  live::Lexicon write() && {
    for (const AssetFile& asset : project_.index.files()) add_file(asset);
    for (const NodeInfo& node : palette(catalogue_)) add(node);
    for (const TypeInfo& type : catalogue_.types.all()) {
      if (type.kind == TypeKind::enumeration || type.kind == TypeKind::structure ||
          type.kind == TypeKind::component)
        add(type);
    }
    add_assets();
    add_settings();
    for (live::NodeEntry& node : lexicon_.nodes) {
      if (const auto used = uses_.find(node.name); used != uses_.end()) node.uses = used->second;
    }
    return std::move(lexicon_);
  }

 private:
  struct Source {
    std::string path;
    std::uint32_t line = 0;
  };

  void add_file(const AssetFile& asset) {
    if (asset.kind == AssetKind::table) {
      if (const Value* rows = project_.rows_of(asset)) {
        add(table_node(catalogue_.types, asset.name, rows->type())).source = asset.file;
        add(row_node(catalogue_.types, asset.name, rows->type())).source = asset.file;
      }
    }
    if (asset.kind == AssetKind::table || asset.kind == AssetKind::prefab ||
        asset.kind == AssetKind::scene)
      return;
    const TypeInfo* type = project_.type_in(asset);
    if (type == nullptr) return;
    if (asset.kind == AssetKind::alias) {
      lexicon_.types.push_back(
          {.name = asset.name, .kind = Kind::alias, .file = asset.file, .values = {type->name}});
      return;
    }
    sources_[":" + type->name] = {asset.file};
    if (type->is_blueprint && project_.class_of(*type).blueprint != nullptr)
      add_graphs(*type, *project_.class_of(*type).blueprint);
  }

  void add_graphs(const TypeInfo& type, const graph::Blueprint& blueprint) {
    for (const graph::Node& node : blueprint.nodes) ++uses_[node.type];
    for (const auto* graphs : {&blueprint.functions, &blueprint.macros}) {
      for (const graph::Function& graph : *graphs) {
        for (const graph::Node& node : graph.nodes) ++uses_[node.type];
      }
    }
    for (const graph::Function& macro : blueprint.macros) {
      if (macro.is_private) continue;
      live::NodeEntry& entry = add(compiler::macro_node(type, macro, catalogue_.types));
      entry.is_offered = type.is_library;
      entry.source = blueprint.file;
    }
  }

  live::NodeEntry& add(const NodeInfo& node) {
    live::NodeEntry entry{.name = node.name,
                          .kind = node.kind,
                          .category = node.category,
                          .doc = node.doc,
                          .entries = node.entries,
                          .exits = node.exits,
                          .effects = std::to_underlying(node.effects),
                          .splats = !node.among.empty(),
                          .cpp_name = node.cpp_name};
    for (const Slot& slot : node.slots) {
      if (slot.is_input()) entry.inputs.push_back(entry_of(slot));
      if (slot.is_output()) entry.outputs.push_back(entry_of(slot));
    }
    if (!node.name.contains(':')) {
      for (const TypeInfo* type : compiler::types_allowed(node, catalogue_.types))
        entry.among.push_back(type->name);
      entry.splats |= compiler::meaning_of_core_node(node.name).form == compiler::Form::arithmetic;
    }
    if (node.slots.size() == 2 && node.slots[0].type != nullptr && node.slots[1].type != nullptr) {
      const NodeInfo* used = catalogue_.find_conversion(*node.slots[0].type, *node.slots[1].type);
      entry.converts = used != nullptr && used->name == node.name;
    }
    if (node.component != nullptr) {
      const std::string_view member = compiler::Spelling(node.name).name;
      const FunctionInfo* function = node.component->find_function(member);
      entry.calls_event = function != nullptr && function->kind == FunctionKind::custom_event;
      if (const FieldInfo* field = node.component->find_field(member); field && !function)
        entry.cpp_name = node.cpp_name.empty() ? field->cpp_name : node.cpp_name;
    }
    const auto source =
        sources_.find(node.component != nullptr ? ":" + node.component->name : node.name);
    if (source != sources_.end()) {
      entry.source = source->second.path;
      entry.line = source->second.line;
    }
    return lexicon_.nodes.emplace_back(std::move(entry));
  }

  void add(const TypeInfo& type) {
    live::TypeEntry entry{.name = type.name,
                          .kind = kind_of(type),
                          .doc = type.doc,
                          .is_hidden = type.is_hidden || &type == &catalogue_.types.wake};
    if (const auto source = sources_.find(":" + type.name);
        type.is_of_project && source != sources_.end())
      entry.file = source->second.path;
    for (const auto& [name, asset] : project_.survey().former_names(AssetKind::blueprint)) {
      if (asset->file == entry.file) entry.was.push_back(name);
    }
    std::ranges::sort(entry.was);
    for (const auto& [name, number] : type.enumerators) entry.values.push_back(name);
    for (const auto& [name, number] : type.enumerators) {
      entry.numbers.push_back(number);
      live::PinEntry renamed{.name = name};
      for (const auto& [former, meant] : type.former_enumerators) {
        if (meant == number) renamed.was.push_back(former);
      }
      std::ranges::sort(renamed.was);
      if (!renamed.was.empty()) entry.fields.push_back(std::move(renamed));
    }
    const Value defaults = type.fields.empty() || type.is_unreadable ? Value() : Value(type);
    for (const FieldInfo& field : type.fields) {
      if (field.is_node_state || field.type == nullptr || !defaults) continue;
      entry.fields.push_back({.name = field.name,
                              .type = field.type->name,
                              .initial = json::write_line(to_json(field.value_in(defaults.data()))),
                              .doc = field.doc,
                              .was = field.was,
                              .is_private = field.is_private,
                              .hints = field.hints});
    }
    for (const TypeInfo* above = type.parent; above != nullptr; above = above->parent)
      entry.ancestors.push_back(above->name);
    for (const Implementation& given : type.implementations)
      entry.ancestors.push_back(given.interface->name);
    for (const FunctionInfo& function : type.functions) {
      if (function.engine_event != nullptr) entry.events.push_back(function.name);
    }
    lexicon_.types.push_back(std::move(entry));
  }

  void add_settings() {
    for (const detail::SubsystemDeclaration& subsystem : catalogue_.subsystems()) {
      if (subsystem.settings.empty()) continue;
      lexicon_.settings.push_back({subsystem.name,
                                   catalogue_.types.of_cpp("{" + subsystem.settings + "}")->name,
                                   subsystem.doc});
    }
  }

  void add_assets() {
    const auto add_kind = [&](std::string_view kind) -> std::vector<std::string>& {
      const std::string name = "asset<" + std::string(kind) + ">";
      return lexicon_.types.emplace_back(name, Kind::asset).values;
    };
    for (const AssetKind kind :
         {AssetKind::blueprint, AssetKind::scene, AssetKind::table, AssetKind::prefab})
      add_kind(name_of(kind)) = project_.index.names(kind);
    for (const auto& [name, plan] : project_.cpp_prefabs()) {
      lexicon_.types.back().values.push_back(name);
      lexicon_.cpp_prefabs.push_back({name, json::write_line(as_document(plan))});
    }
    for (const detail::AssetKindDeclaration& kind : catalogue_.asset_kinds()) {
      std::vector<std::string>& names = add_kind(kind.name);
      for (const MediaIndex::File& file : project_.media.files_of(kind.name)) {
        names.push_back(file.name);
        lexicon_.types.back().files.push_back(file.file);
      }
    }
  }

  Project& project_;
  Catalogue& catalogue_;
  NameMap<Source> sources_;  // of nodes, and after a colon, of types
  NameMap<std::uint32_t> uses_;
  live::Lexicon lexicon_;
};

}  // namespace

live::Lexicon lexicon_of(Project& project, std::span<const Library> libraries) {
  Lexicographer lexicographer(project);
  for (const auto group : {libraries, project.plugins.libraries()}) {
    for (const Library& library : group) lexicographer.note_sources(library);
  }
  return std::move(lexicographer).write();
}

}  // namespace magnetar::host
