// A game that is loaded from the image and the code that are linked into this program.

#include <algorithm>

#include "apps/shipped/program.hpp"
#include "blueprint/kernels/kernels.hpp"
#include "blueprint/runtime/generated_code.hpp"
#include "core/spelling.hpp"
#include "engine/cpp_prefab.hpp"
#include "engine/scene_reader.hpp"
#include "game/game_parts.hpp"
#include "image/image.hpp"
#include "project/user_folder.hpp"

namespace magnetar {
namespace shipped {
namespace {

using image::Image;

class ImageContent final : public game::Content {
 public:
  explicit ImageContent(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const std::filesystem::path& folder() const override { return folder_; }
  std::vector<StartupTask> preparations(Diagnostics&) override {
    return {{.name = "settings", .run = [] { return true; }, .is_on_this_thread = true}};
  }

  Catalogue* open(const GameOptions& options, Diagnostics& diagnostics) override {
    image::read(linked_image(), options.libraries, image_, catalogue_, diagnostics);
    catalogue_.types.set_project(
        {.find =
             [this](auto name) {
               return find_or_null(image_.classes_by_name, plain_spelling(name));
             },
         .find_value =
             [this](auto name, bool) {
               return find_or_null(image_.values_by_name, plain_spelling(name));
             }});
    std::vector<MediaIndex::File> files;
    files.reserve(image_.media.size());
    for (const auto& [file, stored_as] : image_.media)
      files.emplace_back("", file, folder_ / image::data_folder / stored_as);
    media_ = MediaIndex(files, catalogue_.asset_kinds());
    return diagnostics.has_errors() ? nullptr : &catalogue_;
  }

  [[nodiscard]] game::Rules rules() const override {
    game::Rules rules = image_.rules;
    rules.project.folder = folder_ / image::data_folder;
    rules.permissions.save_folder = save_folder(image_.save_folder_name, folder_);
    return rules;
  }

  std::optional<Installed> install(runtime::Runtime& runtime, const GameOptions& options,
                                   Diagnostics& diagnostics) override {
    link(runtime);
    if (std::ranges::any_of(image_.classes, game::works_in_background, &Image::Class::requests))
      runtime.install_again = std::bind_front(&ImageContent::link, this);
    if (options.vectorise) install_kernels(runtime);
    const Plan& start = read_scenes(runtime.world);
    for (const Diagnostic& found : scene_diagnostics_.all()) {
      // The build has given the warnings.
      if (found.severity == Severity::error) diagnostics.add(found);
    }
    if (diagnostics.has_errors()) return std::nullopt;
    return Installed{&start, std::move(image_.notes), std::move(image_.subsystem_settings),
                     &media_};
  }

  AssetId find_asset(std::string_view kind, std::string_view name) override {
    if (media_.has_kind(kind)) {
      const Outcome<const MediaIndex::File*> file = media_.require(kind, name);
      return asset_id(file ? (*file)->name : name);
    }
    const std::string plain = plain_spelling(name);
    const auto known = image_.assets_by_kind_and_name.find({std::string(kind), plain});
    return asset_id(known != image_.assets_by_kind_and_name.end() ? known->second : plain);
  }

 private:
  void link(runtime::Runtime& runtime) const {
    const ProfileScope scope("link", "start-up");
    for (const Image::Class& one : image_.classes)
      runtime.install(*one.type, one.file, one.sites, one.requests);
    for (std::size_t i = 0; const Image::Class& one : image_.classes) {
      // The program owns the module.
      const std::shared_ptr<const detail::NativeModule> module(std::shared_ptr<void>(),
                                                               linked_modules()[i++]);
      runtime::link({module, {&one.type, 1}, one.code_links, one.code_sites}, runtime);
    }
  }

  void install_kernels(runtime::Runtime& runtime) {
    const auto take_plan = [this](const TypeInfo& type) {
      return std::move(std::ranges::find(image_.classes, &type, &Image::Class::type)->tick);
    };
    kernels::install(runtime, take_plan, [](std::string_view source) -> detail::TileCode {
      for (const detail::NativeModule* module : linked_modules()) {
        if (const detail::TileCode code = runtime::find_kernel(*module, source)) return code;
      }
      return nullptr;
    });
  }

  // Gives the plan to start with.
  const Plan& read_scenes(GameWorld& world) {
    for (const detail::PrefabDeclaration& declared : catalogue_.prefabs()) {
      Outcome<Plan> plan = plan_of(declared, catalogue_.types);
      if (!plan) scene_diagnostics_.error({declared.header}, plan.error().message);
      world.prefabs[find_asset("prefab", std::string(built_in_prefix) + declared.name)] =
          &plans_.emplace_back(std::move(plan).value_or(Plan()));
    }
    const Plan* start = nullptr;
    for (const Image::Scene& scene : image_.scenes) {
      const Plan* plan = read_once(scene, world);
      if (scene.file == image_.start_file) start = plan;
    }
    image_.scenes = {};
    if (start != nullptr) return *start;
    Plan& lone = plans_.emplace_back(plan_for(catalogue_.types, *image_.start_class));
    lone.file = image_.start_file;
    lone.name = image_.start_class->name;
    return lone;
  }

  const Plan* read_once(const Image::Scene& scene, GameWorld& world) {
    auto& plans = scene.kind == AssetKind::prefab ? world.prefabs : world.scenes;
    if (const Plan* known = find_or_null(plans, asset_id(scene.name))) return known;
    const SceneScope scope{catalogue_.types,
                           [&](std::string_view name) { return prefab(name, world); },
                           std::bind_front(&ImageContent::find_asset, this)};
    SceneFile file = read_scene(scene.text, scene.kind, scene.file, scope, scene_diagnostics_);
    file.plan.name = scene.name;
    return plans[asset_id(scene.name)] = &plans_.emplace_back(std::move(file.plan));
  }

  Outcome<const Plan*> prefab(std::string_view name, GameWorld& world) {
    const AssetId id = find_asset("prefab", name);
    if (const Plan* known = find_or_null(world.prefabs, id)) return known;
    for (const Image::Scene& scene : image_.scenes) {
      if (scene.kind == AssetKind::prefab && scene.name == asset_name(id))
        return read_once(scene, world);
    }
    return problem("the game has no prefab " + std::string(name), "build it again");
  }

  std::filesystem::path folder_;
  Catalogue catalogue_;
  Image image_;
  MediaIndex media_;
  std::deque<Plan> plans_;
  Diagnostics scene_diagnostics_;
};

}  // namespace

void add_plugin(std::vector<Library>& libraries, const std::string& name, Library plugin) {
  game::name_after_plugin(plugin, name);
  for (const Library& earlier : libraries) game::drop_repeated(plugin, earlier);
  libraries.push_back(std::move(plugin));
}

}  // namespace shipped

// `path` is the game's folder. The engine's own programs have another definition, in host.
std::unique_ptr<Game> Game::load(const std::filesystem::path& path, GameOptions options) {
  game::use_standard_streams(options);
  return Parts::load(std::make_unique<shipped::ImageContent>(path), std::move(options));
}

}  // namespace magnetar
