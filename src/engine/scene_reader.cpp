// A file is read in two rounds: first its entities, so that a literal may name any of them, and
// then its components, each over whatever the entity's prefab gave it.

#include "engine/scene_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/suggest.hpp"
#include "core/suggestion_limit.hpp"
#include "json/conflicts.hpp"
#include "json/read.hpp"
#include "reflect/migration.hpp"

namespace magnetar {
namespace {

// Prefabs within prefabs multiply, so a few short files could otherwise fill the memory.
constexpr std::size_t most_in_prefab = 100'000;
constexpr std::size_t most_in_scene = 4'000'000;

bool resembles_default(const FieldInfo& field, const Value& value) {
  const TypeInfo& type = value.type();
  return type.kind == TypeKind::structure ||
         is_same(type, value.data(), field.initial ? field.initial.data() : Value(type).data());
}

class SceneReader {
 public:
  SceneReader(const std::string& file, const SceneScope& scope, Diagnostics& diagnostics)
      : file_(file), scope_(scope), diagnostics_(diagnostics) {}

  SceneFile read(const json::Value& document, AssetKind kind) {
    if (!is_within_limit(document, kind)) return {};
    const TypeInfo* graph = nullptr;
    if (kind == AssetKind::scene) {
      json::warn_of_unknown_keys(document, {"format", "entities", "was", "doc"}, {file_},
                                 diagnostics_);
      read_children(document, "entities", Plan::no_parent);
    } else {
      json::warn_of_unknown_keys(
          document, {"format", "prefab", "components", "children", "graph", "was", "doc"}, {file_},
          diagnostics_);
      read_entity(document, "", Plan::no_parent);
    }
    check_former_names(document);
    for (const auto& [item, components] : overrides_) {
      for (const json::Value& component : components->items) read_component(item, component);
    }
    if (kind == AssetKind::prefab) graph = read_graph(document);
    plan_.file = file_;
    return {std::move(plan_), graph, std::move(named_)};
  }

 private:
  void report(Severity severity, const json::Value& at, std::string_view path,
              const Problem& found) {
    diagnostics_.add(
        {severity,
         {file_, at.position},
         path.empty() ? found.message : fmt::format("entity '{}': {}", path, found.message),
         found.hint});
  }

  const json::Value* member(const json::Value& object, const char* key, json::Kind kind,
                            std::string_view path) {
    const json::Value* found = object.find(key);
    if (found == nullptr || found->kind == json::Kind::null) return nullptr;
    if (found->kind == kind) return found;
    report(Severity::error, *found, path,
           {fmt::format("\"{}\" cannot be {}", key, found->describe()),
            kind == json::Kind::object ? "write an object, by name" : "write a name in quotes"});
    return nullptr;
  }

  const Outcome<const Plan*>& prefab_named(const std::string& name) {
    const auto known = prefabs_.find(name);
    return (known != prefabs_.end() ? known : prefabs_.emplace(name, scope_.prefab(name)).first)
        ->second;
  }

  // How many entities these would bring. One that overrides a prefab's child counts again.
  std::size_t count_within(const json::Value* entities) {
    if (entities == nullptr) return 0;
    std::size_t count = 0;
    for (const json::Value& entity : entities->items) count += count_of(entity);
    return count;
  }

  std::size_t count_of(const json::Value& entity) {
    const json::Value* name = entity.find("prefab");
    const Plan* prefab = name != nullptr && name->kind == json::Kind::string
                             ? prefab_named(name->text).value_or(nullptr)
                             : nullptr;
    return (prefab != nullptr ? prefab->items.size() : 1) + count_within(entity.find("children"));
  }

  // Before anything is copied, so that a refusal is quick.
  bool is_within_limit(const json::Value& document, AssetKind kind) {
    const bool is_scene = kind == AssetKind::scene;
    const std::size_t most = is_scene ? most_in_scene : most_in_prefab;
    const std::size_t count =
        is_scene ? count_within(document.find("entities")) : count_of(document);
    if (count <= most) {
      plan_.items.reserve(count);
      by_path_.reserve(count);
      return true;
    }
    report(
        Severity::error, document, "",
        {fmt::format("the {} would hold more than the limit of {} entities", name_of(kind), most),
         "spawn them as the game needs them"});
    return false;
  }

  void check_former_names(const json::Value& document) {
    const json::Value* was = document.find("was");
    if (was == nullptr || was->kind == json::Kind::null) return;
    const auto is_name = [](const json::Value& item) { return item.kind == json::Kind::string; };
    if (was->kind == json::Kind::array && std::ranges::all_of(was->items, is_name)) return;
    report(Severity::error, *was, "",
           {R"("was" must list names)", R"(write it like "was": ["old name"])"});
  }

  void add(Plan::Item item) {
    by_path_.emplace(item.path, plan_.items.size());
    plan_.items.push_back(std::move(item));
  }

  void add_copy(const Plan& prefab, const std::string& path, std::size_t parent) {
    const std::size_t first = plan_.items.size();
    std::vector<Entity> renumbered(prefab.items.size());
    for (std::size_t i = 0; i < renumbered.size(); ++i) renumbered[i] = Entity{first + i + 1};
    for (Plan::Item item : prefab.items) {
      item.path = path_below(path, item.path);
      item.parent = item.parent == Plan::no_parent ? parent : first + item.parent;
      for (Value& component : item.components) {
        resolve_entities(component.type(), component.data(), renumbered);
      }
      add(std::move(item));
    }
  }

  const Plan* prefab_of(const json::Value& entity, const std::string& path) {
    const json::Value* name = member(entity, "prefab", json::Kind::string, path);
    if (name == nullptr) return nullptr;
    Outcome<const Plan*> prefab = prefab_named(name->text);
    if (by_path_.contains(path)) {
      prefab = problem("it comes from its parent's prefab, so it cannot name another",
                       "override its components, or give the new child another name");
    }
    if (!prefab) report(Severity::error, *name, path, prefab.error());
    return prefab.value_or(nullptr);
  }

  void read_entity(const json::Value& entity, const std::string& path, std::size_t parent) {
    if (const Plan* prefab = prefab_of(entity, path)) add_copy(*prefab, path, parent);
    if (!by_path_.contains(path)) add({path, parent, {Value(scope_.types.transform_component)}});
    const std::size_t item = by_path_.at(path);
    if (const json::Value* components = member(entity, "components", json::Kind::object, path)) {
      overrides_.emplace_back(item, components);
    }
    read_children(entity, "children", item);
  }

  void read_children(const json::Value& owner, const char* key, std::size_t parent) {
    const std::string above = parent == Plan::no_parent ? "" : plan_.items[parent].path;
    const json::Value* children = member(owner, key, json::Kind::object, above);
    if (children == nullptr) return;
    for (const json::Value& child : children->items) {
      const std::string path = path_below(above, child.key);
      if (!can_name_entity(child.key)) {
        report(Severity::error, child, above,
               {fmt::format("'{}' cannot name an entity", child.key), "use a name with no slash"});
      } else if (child.kind != json::Kind::object) {
        report(Severity::error, child, path,
               {fmt::format("an entity cannot be {}", child.describe()),
                R"(write an object, such as {"prefab": "Door"})"});
      } else {
        json::warn_of_unknown_keys(child, {"prefab", "components", "children", "doc"}, {file_},
                                   diagnostics_);
        read_entity(child, path, parent);
      }
    }
  }

  Outcome<Entity> entity_at(std::string_view path) const {
    const auto found = by_path_.find(path == "." ? "" : path);
    if (found != by_path_.end()) return Entity{found->second + 1};
    std::vector<std::string> paths;
    if (is_worth_suggesting(diagnostics_)) {
      for (const Plan::Item& item : plan_.items) paths.push_back(item.path);
    }
    return problem(fmt::format("there is no entity '{}' in this file", path),
                   suggest(path, paths, "write its path, such as \"house/door\", or null"));
  }

  void read_component(std::size_t item, const json::Value& source) {
    const std::string& path = plan_.items[item].path;
    const Outcome<const TypeInfo*> found = scope_.types.find_component(source.key);
    if (!found) return report(Severity::error, source, path, found.error());
    if (source.kind != json::Kind::object) {
      return report(Severity::error, source, path,
                    {fmt::format("component '{}' cannot be {}", source.key, source.describe()),
                     "write an object of overrides, or {} for none"});
    }
    if (*found == nullptr) return keep_unknown(plan_.items[item], source);

    const TypeInfo& type = **found;
    if (!type.has_instances()) {
      return report(Severity::error, source, path,
                    {fmt::format("{} is {}, which no entity has", type.name,
                                 type.is_library ? "a library" : "an interface"),
                     "name a blueprint, or a component from C++"});
    }
    Value& component = plan_.items[item].component(type);
    void* instance = component.data();
    const std::size_t errors = diagnostics_.error_count();
    const LiteralScope names{[&](std::string_view to) { return entity_at(to); }, scope_.asset};
    for (const json::Value& literal : source.items) {
      const FieldInfo* field = type.find_field(literal.key);
      if (field == nullptr && !type.is_unreadable) {
        report(Severity::warning, literal, path,
               {fmt::format("{} has no field '{}'", type.name, literal.key),
                suggest(literal.key, type.field_names(), "remove the override")});
      }
      if (type.is_blueprint) named_[&type].try_emplace(literal.key);
      if (field == nullptr || field->type == nullptr) continue;
      Value value = field->value_in(instance);
      if (const Outcome<void> read = read_json(literal, *field->type, value.data(), names)) {
        field->write(instance, value.data());
        if (type.is_blueprint && resembles_default(*field, value))
          named_[&type][literal.key] = true;
      } else {
        report(Severity::error, literal, path,
               {fmt::format("{}.{}: {}", type.name, literal.key, read.error().message),
                read.error().hint});
      }
    }
    if (diagnostics_.error_count() != errors) return;
    if (std::string fault = fault_in(component); !fault.empty()) {
      report(Severity::error, source, path, {std::move(fault), "change its values"});
    }
  }

  // It may be of a plugin that is not there today. One warning will do for a whole file.
  void keep_unknown(Plan::Item& item, const json::Value& source) {
    if (unknown_names_.insert(source.key).second) {
      Problem unknown = scope_.types.component(source.key).error();
      unknown.message += ", which is kept but does nothing";
      report(Severity::warning, source, item.path, unknown);
    }
    auto kept = std::ranges::find(item.unknown, source.key, &UnknownComponent::name);
    if (kept == item.unknown.end()) {
      kept = item.unknown.insert(kept, {source.key, json::Value::object()});
      kept->members.add("order", json::Value::integer(0));
      kept->members.add("variables", json::Value::object());
    }
    std::vector<json::Value>& variables = kept->members.items.back().items;
    std::erase_if(variables,
                  [&](const json::Value& old) { return source.find(old.key) != nullptr; });
    variables.append_range(source.items);
  }

  const TypeInfo* read_graph(const json::Value& document) {
    const json::Value* name = member(document, "graph", json::Kind::string, "");
    if (name == nullptr) return nullptr;
    Outcome<const TypeInfo*> type = scope_.types.component(name->text);
    if (type && !((*type)->is_blueprint && (*type)->has_instances())) {
      type = problem(fmt::format("'{}' is no blueprint", name->text), "list it in \"components\"");
    }
    if (!type) {
      report(Severity::error, *name, "", type.error());
      return nullptr;
    }
    scope_.types.change(**type).is_prefab_graph = true;
    return &plan_.items[0].component(**type).type();
  }

  const std::string& file_;
  const SceneScope& scope_;
  decltype(SceneFile::overrides) named_;
  Diagnostics& diagnostics_;
  Plan plan_;
  NameMap<std::size_t> by_path_;
  NameMap<Outcome<const Plan*>> prefabs_;
  std::set<std::string> unknown_names_;
  std::vector<std::pair<std::size_t, const json::Value*>> overrides_;
};

}  // namespace

SceneFile read_scene(std::string_view text, AssetKind kind, const std::string& file,
                     const SceneScope& scope, Diagnostics& diagnostics) {
  const std::optional<json::Value> document = json::parse(text, file, diagnostics);
  if (!document || !json::check_format(*document, name_of(kind), 1, file, diagnostics)) return {};
  json::report_conflicts(*document, file, diagnostics);
  return SceneReader(file, scope, diagnostics).read(*document, kind);
}

Plan plan_for(const Types& types, const TypeInfo& component) {
  return {
      {{component.name, Plan::no_parent, {Value(types.transform_component), Value(component)}}}};
}

}  // namespace magnetar
