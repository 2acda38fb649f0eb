#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "blueprint/compiler/compiler.hpp"
#include "blueprint/graph/blueprint.hpp"
#include "engine/media_index.hpp"
#include "engine/scene_reader.hpp"
#include "host/definitions.hpp"
#include "host/setup.hpp"
#include "host/survey.hpp"
#include "reflect/catalogue.hpp"

namespace magnetar::host {

// A project's files, read as they are first named, and the catalogue that they add to.
// Every problem goes to the diagnostics.
class Project {
 public:
  struct Class {
    const AssetFile* asset;
    TypeInfo* type;
    std::string text;
    std::shared_ptr<const graph::Blueprint> blueprint;
    enum class Stage : std::uint8_t { named, being_declared, declared } stage = Stage::named;
  };
  struct Scene {
    const AssetFile* asset;
    SceneFile file;
    bool is_read = false;
  };

  // The setup must outlive it. Its plugins come after the libraries. `files` stand in for its
  // index.
  Project(const Setup& setup, std::span<const Library> libraries, compiler::Options options,
          Diagnostics& diagnostics, const AssetIndex* files = nullptr);
  // Another version of a project, whose types have been taken out of the catalogue that they share.
  // It takes over the parsed blueprints whose texts are the same objects in both indices.
  Project(const Project& earlier, const AssetIndex& files, Diagnostics& diagnostics);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  // Reads the file. The classes that it names are declared, but their graphs not yet looked at.
  void open(const AssetFile& asset);
  // Opens the files that the target covers, or with `whole`, all of them.
  void open_files(bool whole);
  // The entities that running the target starts with.
  const Plan* start_plan();

  // Visits each open class, and those that the visits open in turn.
  void each_class(const std::function<void(const Class&)>& visit);
  // Reads no more files, so that naming a class can no longer add one that is not compiled.
  void close();
  // Frees their memory. After this no class can be compiled.
  void drop_graphs();
  [[nodiscard]] const Class& class_of(const TypeInfo& type) const {
    return *classes_by_type_.at(&type);
  }
  [[nodiscard]] const std::deque<Class>& classes() const { return classes_; }
  // The class or value type of a file of the index. Null if it has none, or has come too late.
  const TypeInfo* type_in(const AssetFile& asset);
  // The rows of a table of the index, or null after an error.
  const Value* rows_of(const AssetFile& asset);
  [[nodiscard]] const std::deque<Scene>& scenes() const { return scenes_; }
  [[nodiscard]] std::deque<Scene>& scenes() { return scenes_; }
  // That of a scene or prefab of the index, which is read in its turn.
  Scene& note_scene(const AssetFile& asset);
  const Survey& survey();
  // How many literals have been checked against a prefab's children.
  [[nodiscard]] std::size_t children_named() const { return children_named_; }
  // How many literals have named a missing file, and been let through for `uses_placeholders`.
  [[nodiscard]] std::size_t media_missed() const { return media_missed_; }

  // By the names that reach them.
  [[nodiscard]] const std::map<std::string, Plan>& cpp_prefabs() const { return cpp_prefabs_; }

 private:
  std::shared_ptr<Catalogue> catalogue_;

 public:
  const Target& target;
  const AssetIndex& index;
  const Settings& settings;
  const Plugins& plugins;
  Catalogue& catalogue = *catalogue_;
  MediaIndex media;
  compiler::Environment environment;
  std::vector<Value> subsystem_settings;
  bool uses_placeholders = false;

 private:
  compiler::Environment make_environment(compiler::Options options, Diagnostics& diagnostics);
  void offer_types();
  void parse(Class& named);
  std::optional<std::string> text_of(const AssetFile& asset);
  Outcome<const TypeInfo*> find_class(std::string_view name);
  const TypeInfo& open_class(const AssetFile& asset);
  // A call may reach any class that extends or implements another, so they are opened together.
  void open_heirs(const AssetFile* asset, std::string_view name);
  bool declare(Class& named);
  // Declares the classes that have been named, unless that must wait for one or for a struct.
  void declare_named();
  Outcome<const TypeInfo*> find_value(std::string_view name, bool renamed);
  Outcome<const Value*> table(std::string_view name);
  void read(Scene& scene);
  void define_cpp_prefabs();
  // Null if the name is not that of one, or a file of the project has it.
  [[nodiscard]] const std::pair<const std::string, Plan>* cpp_prefab(std::string_view name) const;
  Outcome<const Plan*> prefab(std::string_view name);
  Outcome<AssetId> asset(std::string_view kind, std::string_view name);
  const TypeInfo* find_renamed(std::string_view name);
  Outcome<const AssetFile*> start_file();
  // By its name, or else by a former one.
  Outcome<const AssetFile*> require(AssetKind kind, std::string_view name);
  Outcome<void> check_child(const TypeInfo& graph, std::string_view path);

  Definitions definitions_{environment};
  std::deque<Class> classes_;
  std::size_t declared_ = 0;  // how many of those, at least
  int declaring_ = 0;
  bool is_closed_ = false;
  std::optional<std::vector<std::pair<const AssetFile*, std::string>>> lineage_;
  std::unordered_map<const TypeInfo*, Class*> classes_by_type_;
  NameMap<const TypeInfo*> classes_by_name_;  // once it is closed
  std::deque<Scene> scenes_;                  // and prefabs
  std::unordered_map<const AssetFile*, const Class*> classes_by_file_;
  std::unordered_map<const AssetFile*, Scene*> scenes_by_file_;
  std::vector<const Scene*> being_read_;
  std::optional<Survey> survey_;
  std::size_t children_named_ = 0;
  std::size_t media_missed_ = 0;
  std::map<std::string, Plan> cpp_prefabs_;
  Plan lone_blueprint_;
  std::unordered_map<const std::string*, const Class*> earlier_classes_;  // by text, until closed
};

// The catalogue's start: the core nodes, and what the libraries declare.
void fill_catalogue(Catalogue& catalogue, std::span<const Library> libraries,
                    Diagnostics& diagnostics);

}  // namespace magnetar::host
