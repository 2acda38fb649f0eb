#include "ship/project_image.hpp"

#include <algorithm>

#include "blueprint/codegen/codegen.hpp"
#include "blueprint/vectorize/vectorize.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "host/note_graphs.hpp"
#include "host/rules.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "project/asset_names.hpp"
#include "ship/failure.hpp"

namespace magnetar::ship {
namespace {

constexpr std::size_t digits_in_symbol = 16;

std::string without_comments(const AssetFile& asset) {
  Diagnostics ignored;
  const auto document = json::parse(read_text(asset.path).value_or(""), asset.file, ignored);
  if (!document) fail(asset.file, "the file changed during the build", "build again");
  return json::write_line(*document);
}

// All that might reach a file of the kind. Some are shared, and so reach none.
std::set<std::string> spellings(const AssetIndex& index, const host::Survey& survey,
                                AssetKind kind) {
  std::set<std::string> all(std::from_range, all_names(index, {&kind, 1}));
  for (const auto& [former, asset] : survey.former_names(kind)) all.insert(former);
  return all;
}

// The project is asked, so that a game resolves each name just as it does.
void list_names(host::Project& project, image::Image& image) {
  const host::Survey survey(project.index);
  Types& types = project.catalogue.types;
  for (const AssetKind kind : class_kinds) {
    for (const std::string& name : spellings(project.index, survey, kind)) {
      const TypeInfo* found = types.find_component(name).value_or(nullptr);
      if (found != nullptr && !found->is_declared) image.classes_by_name[name] = found;
    }
  }
  for (const AssetKind kind : value_kinds) {
    for (const std::string& name : spellings(project.index, survey, kind)) {
      if (const TypeInfo* found = types.named(name).value_or(nullptr))
        image.values_by_name[name] = found;
    }
  }
  for (const AssetKind kind :
       {AssetKind::blueprint, AssetKind::prefab, AssetKind::scene, AssetKind::table}) {
    std::set<std::string> names = spellings(project.index, survey, kind);
    for (const detail::PrefabDeclaration& prefab : project.catalogue.prefabs()) {
      if (kind == AssetKind::prefab) names.insert(std::string(built_in_prefix) + prefab.name);
    }
    for (const std::string& name : names) {
      const Outcome<AssetId> found = project.environment.literals.asset(name_of(kind), name);
      if (found && asset_name(*found) != name)
        image.assets_by_kind_and_name[{std::string(name_of(kind)), name}] = asset_name(*found);
    }
  }
}

// Without the settings of whoever builds it.
game::Rules rules_for_players(const Target& target) {
  host::Settings settings;
  Diagnostics reported_before;
  host::read_project_settings(target, settings, reported_before);
  return host::rules_of(target, settings);
}

}  // namespace

std::string module_symbol(const std::string& class_file) {
  return "magnetar_class_" + sha256(class_file).substr(0, digits_in_symbol);
}

std::vector<CppFile> generate_classes(std::span<const ir::Class> classes, image::Image& image) {
  std::vector<CppFile> files;
  for (const ir::Class& compiled : classes) {
    auto tick = vectorize::plan_class(*compiled.type, vectorize::find_among(classes));
    std::vector<std::string> kernels;
    if (auto kernel = tick ? kernels::source_of(tick->plan, tick->independence) : std::nullopt)
      kernels.push_back(std::move(*kernel));
    codegen::Source source =
        codegen::generate_class(classes, compiled, kernels, module_symbol(compiled.file));
    image.classes.emplace_back(compiled.type, compiled.file, compiled.symbols.sites,
                               compiled.symbols.requests, std::move(source.links),
                               std::move(source.sites), std::move(tick));
    files.emplace_back(compiled.file, std::move(source.text), source.can_be_optimised);
  }
  return files;
}

void describe_project(host::Project& project, const Plan& start, image::Image& image) {
  image.rules = rules_for_players(project.target);
  image.save_folder_name = host::save_folder_name(project.target, project.settings);
  image.notes = host::note_graphs(project);
  for (const host::Project::Scene& scene : project.scenes()) {
    const AssetFile& asset = *scene.asset;
    image.scenes.emplace_back(asset.kind, asset.name, asset.file, without_comments(asset));
  }
  image.start_file = start.file;
  if (!std::ranges::contains(image.scenes, start.file, &image::Image::Scene::file))
    image.start_class = &start.items[0].components.back().type();
  project.close();
  list_names(project, image);
}

}  // namespace magnetar::ship
