#include "host/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/files.hpp"
#include "core/suggest.hpp"

namespace magnetar::host {
namespace {

constexpr std::size_t deepest_prefab = 200;

}  // namespace

void fill_catalogue(Catalogue& catalogue, std::span<const Library> libraries,
                    Diagnostics& diagnostics) {
  compiler::declare_core_nodes(catalogue);
  for (const Library& library : libraries) catalogue.add(library, diagnostics);
}

Project::Project(Target project_target, std::span<const Library> libraries,
                 compiler::Options options, Diagnostics& diagnostics)
    : target(std::move(project_target)),
      index(target.root, target.has_subfolders()),
      environment{catalogue,
                  {.asset = [this](auto kind, auto name) { return asset(kind, name); }},
                  diagnostics,
                  options,
                  [this](const TypeInfo& graph, auto path) { return check_child(graph, path); }},
      settings(read_settings(target, diagnostics)) {
  fill_catalogue(catalogue, libraries, diagnostics);
  catalogue.types.set_project(
      {[this](std::string_view name) {
         return index.find(AssetKind::blueprint, name).transform([&](const AssetFile* found) {
           return found == nullptr ? nullptr : &open_class(*found);
         });
       },
       [this](std::string_view name) { return find_renamed(name); },
       [this] { return index.names(AssetKind::blueprint); }});
}

std::optional<std::string> Project::text_of(const AssetFile& asset) {
  auto text = read_text(asset.path);
  if (text) return std::move(*text);
  environment.diagnostics.error({asset.file}, text.error(),
                                "it must be a readable file of UTF-8 or UTF-16 text");
  return std::nullopt;
}

const TypeInfo& Project::open_class(const AssetFile& asset) {
  if (const Class* known = find_or_null(classes_by_file_, &asset)) return *known->type;
  // Known before it is declared, since its variables may refer to it.
  Class& opened = classes_.emplace_back(&asset, &catalogue.types.add_blueprint(asset.name));
  classes_by_file_[&asset] = &opened;
  if (std::optional<std::string> text = text_of(asset)) {
    opened.text = std::move(*text);
    opened.blueprint = graph::read_blueprint(opened.text, asset.file, environment.diagnostics);
  }
  if (opened.blueprint) compiler::declare_class(*opened.blueprint, *opened.type, environment);
  opened.type->is_unreadable = !opened.blueprint;
  return *opened.type;
}

const TypeInfo* Project::find_renamed(std::string_view name) {
  const AssetFile* asset = survey().renamed(AssetKind::blueprint, name);
  return asset == nullptr ? nullptr : &open_class(*asset);
}

const Survey& Project::survey() { return survey_ ? *survey_ : survey_.emplace(index); }

Outcome<const AssetFile*> Project::require(AssetKind kind, std::string_view name) {
  if (const auto found = index.find(kind, name); found && *found == nullptr) {
    if (const AssetFile* renamed = survey().renamed(kind, name)) return renamed;
  }
  return index.require(kind, name);
}

Outcome<void> Project::check_child(const TypeInfo& graph, std::string_view path) {
  ++children_named_;
  bool has_prefab = false;
  for (const auto& [asset, name] : survey().prefab_graphs()) {
    // By file, since looking up the class would open it.
    const AssetFile* file = require(AssetKind::blueprint, name).value_or(nullptr);
    const Class* named = find_or_null(classes_by_file_, file);
    if (named == nullptr || named->type != &graph) continue;
    has_prefab = true;
    Scene& owner = note_scene(*asset);
    read(owner);
    const std::vector<Plan::Item>& items = owner.file.plan.items;
    if (items.empty() || path == "." || std::ranges::contains(items, path, &Plan::Item::path))
      continue;
    std::vector<std::string> paths(items.size());
    std::ranges::transform(items, paths.begin(), &Plan::Item::path);
    return problem(
        fmt::format("this is the graph of {}, which has no child '{}'", asset->file, path),
        suggest(path, paths, "add it to the prefab's \"children\""));
  }
  if (has_prefab) return {};
  return problem(fmt::format("there is no entity '{}' in this file", path),
                 "wire in a variable that a scene sets, or make this the \"graph\" of a prefab");
}

Project::Scene& Project::note_scene(const AssetFile& asset) {
  Scene*& scene = scenes_by_file_[&asset];
  if (scene == nullptr) scene = &scenes_.emplace_back(&asset);
  return *scene;
}

void Project::read(Scene& scene) {
  if (std::exchange(scene.is_read, true)) return;
  being_read_.push_back(&scene);
  const SceneScope scope{catalogue.types, [this](std::string_view name) { return prefab(name); },
                         environment.literals.asset};
  if (const std::optional<std::string> text = text_of(*scene.asset)) {
    scene.file =
        read_scene(*text, scene.asset->kind, scene.asset->file, scope, environment.diagnostics);
  }
  being_read_.pop_back();
}

Outcome<const Plan*> Project::prefab(std::string_view name) {
  return require(AssetKind::prefab, name)
      .and_then([&](const AssetFile* found) -> Outcome<const Plan*> {
        Scene& scene = note_scene(*found);
        if (std::ranges::contains(being_read_, &scene)) {
          return problem(fmt::format("the prefab '{}' would contain itself", name),
                         "spawn it from a graph instead");
        }
        if (being_read_.size() > deepest_prefab) {
          return problem(fmt::format("prefabs nest more than {} deep", deepest_prefab),
                         "flatten them");
        }
        read(scene);
        return &scene.file.plan;
      });
}

// What a literal names is read later, since the class that holds the literal may be unfinished.
Outcome<AssetId> Project::asset(std::string_view kind, std::string_view name) {
  for (const AssetKind known : {AssetKind::blueprint, AssetKind::prefab, AssetKind::scene}) {
    if (kind != name_of(known)) continue;
    return require(known, name).transform([&](const AssetFile* found) {
      if (known == AssetKind::prefab) note_scene(*found);
      return asset_id(found->name);
    });
  }
  return asset_id(name);
}

void Project::open(const AssetFile& asset) {
  if (asset.kind == AssetKind::blueprint) {
    open_class(asset);
  } else {
    read(note_scene(asset));
  }
}

void Project::open_files(bool whole) {
  for (const AssetFile& asset : index.files()) {
    if (whole || target.covers(asset.file)) open(asset);
  }
  if (settings.start_scene.empty() || !(whole || target.within.empty())) return;
  if (const auto found = require(AssetKind::scene, settings.start_scene); !found) {
    environment.diagnostics.error({settings_file}, "start_scene: " + found.error().message,
                                  found.error().hint);
  }
}

Outcome<const AssetFile*> Project::start_file() {
  if (target.within.empty() && !settings.start_scene.empty()) {
    return require(AssetKind::scene, settings.start_scene).value_or(nullptr);
  }
  for (const AssetKind kind : {AssetKind::scene, AssetKind::blueprint, AssetKind::prefab}) {
    std::vector<const AssetFile*> candidates;
    for (const AssetFile& asset : index.files()) {
      if (asset.kind == kind && target.covers(asset.file)) candidates.push_back(&asset);
    }
    if (candidates.size() == 1) return candidates[0];
    const auto main = std::ranges::find(candidates, "Main", &AssetFile::name);
    if (main != candidates.end()) return *main;
    if (!candidates.empty()) break;
  }
  return problem("nothing says which scene to start with",
                 "name a scene or blueprint to run, or set start_scene in magnetar.toml");
}

const Plan* Project::start_plan() {
  const Outcome<const AssetFile*> start = start_file();
  if (!start) {
    environment.diagnostics.error({(target.root / target.within).string()}, start.error().message,
                                  start.error().hint);
  }
  if (!start || *start == nullptr) return nullptr;
  open(**start);
  if ((*start)->kind != AssetKind::blueprint) return &note_scene(**start).file.plan;
  lone_blueprint_ = plan_for(catalogue.types, open_class(**start));
  return &lone_blueprint_;
}

void Project::close() {
  NameMap<const TypeInfo*> open_classes;
  for (const Class& opened : classes_) open_classes.emplace(opened.asset->name, opened.type);
  NameMap<const TypeInfo*> renamed;
  for (Class& opened : classes_) {
    for (const std::string& former : opened.blueprint->was) renamed.emplace(former, opened.type);
    opened.blueprint.reset();
    opened.text = std::string();
  }
  catalogue.types.set_project(
      {[open_classes](auto name) { return find_or_null(open_classes, name); },
       [renamed](auto name) { return find_or_null(renamed, name); },
       [this] { return index.names(AssetKind::blueprint); }});
}

void Project::each_class(const std::function<void(const Class&)>& visit) {
  std::size_t next_class = 0;
  std::size_t next_scene = 0;
  while (next_class < classes_.size() || next_scene < scenes_.size()) {
    if (next_scene < scenes_.size()) {
      read(scenes_[next_scene++]);
    } else if (const Class& opened = classes_[next_class++]; opened.blueprint) {
      visit(opened);
    }
  }
}

}  // namespace magnetar::host
