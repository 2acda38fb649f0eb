#include "host/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/suggest.hpp"
#include "engine/cpp_prefab.hpp"
#include "engine/subsystems.hpp"
#include "host/file_names.hpp"
#include "host/subsystem_settings.hpp"
#include "magnetar/profile.hpp"
#include "project/asset_names.hpp"
#include "reflect/built_in_names.hpp"

namespace magnetar::host {
namespace {

constexpr std::size_t deepest_prefab = 200;

}  // namespace

void fill_catalogue(Catalogue& catalogue, std::span<const Library> libraries,
                    Diagnostics& diagnostics) {
  compiler::declare_core_nodes(catalogue);
  for (const Library& library : libraries) catalogue.add(library, diagnostics);
}

Project::Project(const Setup& setup, std::span<const Library> libraries, compiler::Options options,
                 Diagnostics& diagnostics, const AssetIndex* files)
    : catalogue_(std::make_shared<Catalogue>()),
      target(setup.target),
      index(files != nullptr ? *files : setup.index),
      settings(setup.settings),
      plugins(setup.plugins),
      environment(make_environment(options, diagnostics)) {
  const ProfileScope scope("catalogue", "start-up");
  fill_catalogue(catalogue, libraries, diagnostics);
  for (const Library& library : setup.plugins.libraries()) catalogue.add(library, diagnostics);
  check_file_names(target, index, catalogue.asset_kinds(), diagnostics);
  check_linked_folders(target, setup.index, catalogue.asset_kinds(), diagnostics);
  order_subsystems(catalogue.subsystems(), target.root.string(), diagnostics);
  offer_types();
  subsystem_settings =
      read_subsystem_settings(settings, catalogue, environment.literals, diagnostics);
}

Project::Project(const Project& earlier, const AssetIndex& files, Diagnostics& diagnostics)
    : catalogue_(earlier.catalogue_),
      target(earlier.target),
      index(files),
      settings(earlier.settings),
      plugins(earlier.plugins),
      environment(make_environment(earlier.environment.options, diagnostics)) {
  for (const Class& known : earlier.classes_) {
    if (known.asset->text != nullptr) earlier_classes_.emplace(known.asset->text.get(), &known);
  }
  offer_types();
}

compiler::Environment Project::make_environment(compiler::Options options,
                                                Diagnostics& diagnostics) {
  return {catalogue,
          {.asset = [this](auto kind, auto name) { return asset(kind, name); }},
          diagnostics,
          options,
          [this](const TypeInfo& graph, auto path) { return check_child(graph, path); },
          [this](const TypeInfo& type) { return declare(*classes_by_type_.at(&type)); },
          [this](std::string_view name) { return table(name); }};
}

void Project::offer_types() {
  media = MediaIndex(index, catalogue.asset_kinds());
  define_cpp_prefabs();
  catalogue.types.set_project(
      {[this](std::string_view name) { return find_class(name); },
       [this](std::string_view name) { return find_renamed(name); },
       [this] { return all_names(index, class_kinds); },
       [this](std::string_view name, bool renamed) { return find_value(name, renamed); },
       [this] { return all_names(index, value_kinds); }});
}

void Project::define_cpp_prefabs() {
  for (const detail::PrefabDeclaration& declared : catalogue.prefabs()) {
    Outcome<Plan> plan = plan_of(declared, catalogue.types);
    if (!plan) environment.diagnostics.error({declared.header}, plan.error().message);
    const bool is_shadowed = index.find(AssetKind::prefab, declared.name) != nullptr;
    cpp_prefabs_.emplace(std::string(is_shadowed ? built_in_prefix : "") + declared.name,
                         std::move(plan).value_or(Plan()));
  }
}

const std::pair<const std::string, Plan>* Project::cpp_prefab(std::string_view name) const {
  for (const std::string_view spelling : {name, unprefixed(name)}) {
    const auto found = cpp_prefabs_.find(std::string(spelling));
    if (found != cpp_prefabs_.end()) return &*found;
  }
  return nullptr;
}

std::optional<std::string> Project::text_of(const AssetFile& asset) {
  auto text = asset.read();
  if (text) return std::move(*text);
  environment.diagnostics.error({asset.file}, text.error(),
                                "it must be a readable file of UTF-8 or UTF-16 text");
  return std::nullopt;
}

Outcome<const TypeInfo*> Project::find_class(std::string_view name) {
  if (const TypeInfo* known = find_or_null(classes_by_name_, name)) return known;
  return index.find(class_kinds, name).transform([&](const AssetFile* found) -> const TypeInfo* {
    if (is_closed_) return found != nullptr ? find_or_null(classes_by_name_, found->name) : nullptr;
    if (found != nullptr) return &open_class(*found);
    open_heirs(nullptr, name);  // of an interface from C++
    return nullptr;
  });
}

const TypeInfo& Project::open_class(const AssetFile& asset) {
  if (const Class* known = find_or_null(classes_by_file_, &asset)) return *known->type;
  Class& opened = classes_.emplace_back(&asset, &catalogue.types.add_blueprint(asset.name));
  classes_by_file_[&asset] = classes_by_type_[opened.type] = &opened;
  opened.type->is_library = asset.kind == AssetKind::library;
  opened.type->is_interface = asset.kind == AssetKind::interface;
  declare_named();
  return *opened.type;
}

void Project::open_heirs(const AssetFile* asset, std::string_view name) {
  constexpr auto key_of = &std::pair<const AssetFile*, std::string>::second;
  // Each heir is listed by the name that it gives, and by the file that this stands for.
  if (!lineage_) {
    lineage_.emplace();
    for (const auto& [heir, given] : survey_lineage(index)) {
      lineage_->emplace_back(heir, unprefixed(given));
      const AssetFile* named = index.find(class_kinds, given).value_or(nullptr);
      if (named == nullptr) named = survey().renamed(class_kinds, given);
      if (named != nullptr) lineage_->emplace_back(heir, named->file);
    }
    std::ranges::stable_sort(*lineage_, {}, key_of);
  }
  const std::string key(asset != nullptr ? asset->file : unprefixed(name));
  for (const auto& link : std::ranges::equal_range(*lineage_, key, {}, key_of))
    open_class(*link.first);
}

void Project::parse(Class& named) {
  const AssetFile& asset = *named.asset;
  std::optional<std::string> text = text_of(asset);
  if (!text) return;
  named.text = std::move(*text);
  if (const Class* earlier = find_or_null(earlier_classes_, asset.text.get())) {
    named.blueprint = earlier->blueprint;
    return;
  }
  const graph::Form form = named.type->is_library     ? graph::Form::library
                           : named.type->is_interface ? graph::Form::interface
                                                      : graph::Form::blueprint;
  if (auto read = graph::read_blueprint(named.text, asset.file, environment.diagnostics, form))
    named.blueprint = std::make_shared<const graph::Blueprint>(std::move(*read));
}

bool Project::declare(Class& named) {
  if (named.stage != Class::Stage::named) return named.stage == Class::Stage::declared;
  named.stage = Class::Stage::being_declared;
  ++declaring_;
  const AssetFile& asset = *named.asset;
  parse(named);
  named.type->is_unreadable = !named.blueprint;
  if (named.blueprint) compiler::declare_class(*named.blueprint, *named.type, environment);
  named.stage = Class::Stage::declared;
  open_heirs(&asset, asset.name);
  --declaring_;
  return true;
}

void Project::declare_named() {
  if (declaring_ != 0 || definitions_.is_busy()) return;
  while (declared_ < classes_.size()) declare(classes_[declared_++]);
}

const TypeInfo* Project::find_renamed(std::string_view name) {
  const AssetFile* asset = survey().renamed(class_kinds, name);
  return asset == nullptr ? nullptr
         : is_closed_     ? find_or_null(classes_by_name_, asset->name)
                          : &open_class(*asset);
}

Outcome<const TypeInfo*> Project::find_value(std::string_view name, bool renamed) {
  const Outcome<const AssetFile*> found =
      renamed ? survey().renamed(value_kinds, name) : index.find(value_kinds, name);
  if (!found) return std::unexpected(found.error());
  if (*found == nullptr || (is_closed_ && !definitions_.is_open(**found))) return nullptr;
  Outcome<const TypeInfo*> type = definitions_.type_in(**found);
  declare_named();
  return type;
}

const TypeInfo* Project::type_in(const AssetFile& asset) {
  if (!std::ranges::contains(class_kinds, asset.kind))
    return find_value(asset.file, false).value_or(nullptr);
  return is_closed_ ? find_or_null(classes_by_name_, asset.name) : &open_class(asset);
}

const Value* Project::rows_of(const AssetFile& asset) { return definitions_.table_in(asset); }

Outcome<const Value*> Project::table(std::string_view name) {
  return require(AssetKind::table, name).transform([&](const AssetFile* found) {
    return rows_of(*found);
  });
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
  const ProfileScope profiled(scene.asset->file, "file");
  being_read_.push_back(&scene);
  const SceneScope scope{catalogue.types, [this](std::string_view name) { return prefab(name); },
                         environment.literals.asset};
  if (const std::optional<std::string> text = text_of(*scene.asset)) {
    scene.file =
        read_scene(*text, scene.asset->kind, scene.asset->file, scope, environment.diagnostics);
  }
  scene.file.plan.name = scene.asset->name;
  being_read_.pop_back();
}

Outcome<const Plan*> Project::prefab(std::string_view name) {
  if (const auto* declared = cpp_prefab(name)) return &declared->second;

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
  if (const auto* declared = kind == "prefab" ? cpp_prefab(name) : nullptr)
    return asset_id(declared->first);
  for (const AssetKind known :
       {AssetKind::blueprint, AssetKind::prefab, AssetKind::scene, AssetKind::table}) {
    if (kind != name_of(known)) continue;
    return require(known, name).transform([&](const AssetFile* found) {
      if (known == AssetKind::prefab || known == AssetKind::scene) note_scene(*found);
      return asset_id(found->name);
    });
  }
  if (!media.has_kind(kind)) return asset_id(name);
  if (uses_placeholders && (is_closed_ ? media.is_excused(kind, name) : media.excuse(kind, name))) {
    ++media_missed_;
    return asset_id(name);
  }
  return media.require(kind, name).transform([](const MediaIndex::File* found) {
    return asset_id(found->name);
  });
}

void Project::open(const AssetFile& asset) {
  if (std::ranges::contains(class_kinds, asset.kind)) {
    open_class(asset);
  } else if (std::ranges::contains(value_kinds, asset.kind)) {
    const Outcome<const TypeInfo*> built_in =
        catalogue.types.named(std::string(built_in_prefix) + asset.name);
    if (*built_in != nullptr && !(*built_in)->is_declared && (*built_in)->name == asset.name) {
      environment.diagnostics.error(
          {asset.file}, fmt::format("{} is one of the language's own types", asset.name),
          "rename the file");
    }
    std::ignore = find_value(asset.file, false);
  } else if (asset.kind == AssetKind::table) {
    rows_of(asset);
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
  lone_blueprint_.file = (*start)->file;
  lone_blueprint_.name = (*start)->name;
  return &lone_blueprint_;
}

void Project::close() {
  is_closed_ = true;
  earlier_classes_.clear();
  for (Class& opened : classes_) {
    classes_by_name_.emplace(opened.asset->name, opened.type);
    opened.text = std::string();
  }
}

void Project::drop_graphs() {
  environment.sources.clear();
  for (Class& opened : classes_) opened.blueprint.reset();
}

void Project::each_class(const std::function<void(const Class&)>& visit) {
  std::size_t next_class = 0;
  std::size_t next_scene = 0;
  while (next_class < classes_.size() || next_scene < scenes_.size()) {
    if (next_scene < scenes_.size()) {
      read(scenes_[next_scene++]);
    } else if (const Class& opened = classes_[next_class++];
               opened.blueprint && !opened.type->is_interface) {
      compiler::settle_traits(*opened.type, environment);
      visit(opened);
    }
  }
}

}  // namespace magnetar::host
