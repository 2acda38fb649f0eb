#include "image/project_types.hpp"

#include <algorithm>

namespace magnetar::image {

// The transfers that templates call are outside the unnamed namespace, where they would not be
// found. Defaults are left for last, when every type has its layout.

static void transfer(Archive& archive, FieldInfo& field) {
  archive(field.name, field.type, field.was, field.is_node_state, field.is_private,
          field.is_transient, field.declared_in);
}

static void transfer(Archive& archive, Implementation::Function& function) {
  archive(function.index, function.method);
}

static void transfer(Archive& archive, Implementation& implementation) {
  archive(implementation.interface, implementation.functions);
}

static void transfer(Archive& archive, FunctionInfo& function) {
  archive(function.kind, function.name, function.params, function.results, function.was,
          function.is_pure, function.is_private, function.overlap, function.engine_event,
          function.declared_in, function.author, function.place, function.may_wait,
          function.reads_world);
}

static void transfer(Archive& archive, Slot& slot) { archive(slot.role, slot.name, slot.type); }

static void transfer(Archive& archive, NodeInfo& event) {
  archive(event.kind, event.name, event.effects, event.slots, event.exits);
}

namespace {

bool is_defined_by_project(const TypeInfo& type) {
  return type.is_of_project && type.element == nullptr && type.key == nullptr;
}

// Types may name one another, so each has an address before any is described.
std::vector<TypeInfo*> transfer_names(Archive& archive) {
  Types& types = archive.catalogue.types;
  std::vector<TypeInfo*> own;
  for (const TypeInfo& type : types.all()) {
    if (is_defined_by_project(type)) own.push_back(&types.change(type));
  }
  own.resize(archive.count(own.size()));
  for (TypeInfo*& type : own) {
    const TypeKind kind = archive.pass(type != nullptr ? type->kind : TypeKind());
    const std::string name = archive.pass(type != nullptr ? type->name : "");
    if (archive.is_reading()) {
      type = kind == TypeKind::component ? &types.add_blueprint(name)
                                         : &types.add_value_type(kind, name);
    }
    archive.introduce(*type);
  }
  return own;
}

// A type is laid out after the structs that it holds directly.
void lay_out(Types& types, const TypeInfo& type, std::set<const TypeInfo*>& done) {
  if (!is_defined_by_project(type) || !done.insert(&type).second) return;
  for (const FieldInfo& field : type.fields) lay_out(types, *field.type, done);
  types.change(type).finish();
}

}  // namespace

void transfer(Archive& archive, ParameterInfo& parameter) {
  archive(parameter.name, parameter.type, parameter.initial, parameter.was);
}

void transfer_core_events(Archive& archive) {
  std::vector<NodeInfo> events;
  for (const NodeInfo& node : archive.catalogue.nodes()) {
    if (node.kind == NodeKind::event && node.header.empty()) events.push_back(node);
  }
  archive(events);
  if (!archive.is_reading()) return;
  for (NodeInfo& event : events) archive.catalogue.add(std::move(event));
}

void transfer_project_types(Archive& archive) {
  Types& types = archive.catalogue.types;
  const std::vector<TypeInfo*> own = transfer_names(archive);
  for (TypeInfo* type : own) {
    archive(type->enumerators, type->former_enumerators, type->fields, type->parent, type->heirs,
            type->implementations, type->tick_order, type->ticks_when_paused, type->is_prefab_graph,
            type->is_library, type->is_interface, type->is_watched);
  }
  if (archive.is_reading()) {
    std::set<const TypeInfo*> done;
    for (const TypeInfo* type : own) lay_out(types, *type, done);
  }
  for (TypeInfo* type : own) {
    for (FieldInfo& field : type->fields) archive(field.initial);
    archive(type->functions);
    if (archive.is_reading()) type->finish();
    Archive::require(archive.pass(type->size()) == type->size(), "a type has another size");
  }

  // An interface from C++ has heirs in the project too.
  std::vector<std::pair<const TypeInfo*, const TypeInfo*>> heirs;
  for (const TypeInfo& type : types.all()) {
    for (const TypeInfo* heir : type.heirs) {
      if (type.is_declared && !heir->is_declared) heirs.emplace_back(&type, heir);
    }
  }
  archive(heirs);
  if (!archive.is_reading()) return;
  for (const auto& [interface, heir] : heirs) types.change(*interface).heirs.push_back(heir);
}

}  // namespace magnetar::image
