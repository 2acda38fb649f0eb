#pragma once

// All that a shipped game knows of its project, apart from the code. It is linked into the program
// that it was written for, so the format has no versions.

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "blueprint/kernels/tick_plan.hpp"
#include "game/content.hpp"
#include "image/archive.hpp"
#include "reflect/link.hpp"

namespace magnetar::image {

// Beside the program.
inline constexpr const char* data_folder = "data";

struct Image {
  struct Class {
    const TypeInfo* type = nullptr;
    std::string file;
    std::vector<Location> sites;
    std::vector<Request> requests;
    // What its generated file refers to by number.
    std::vector<Link> code_links;
    std::vector<Location> code_sites;
    std::optional<kernels::PlannedTick> tick;
  };
  // As text, since one may build on a prefab from C++ whose values cannot be written down.
  struct Scene {
    AssetKind kind = AssetKind::scene;
    std::string name;
    std::string file;
    std::string text;
  };
  struct Medium {
    std::string file;       // as the project has it
    std::string stored_as;  // within the data folder
  };

  std::deque<Value> constants;  // that the rest refers to, once it has been read
  game::Rules rules;            // with no folders
  std::string save_folder_name;
  std::vector<Value> subsystem_settings;
  std::deque<Class> classes;
  runtime::NotesByGraph notes;
  std::vector<Scene> scenes;  // and prefabs
  std::vector<Medium> media;

  // That of a scene or prefab, or else of `start_class`, which is put on one entity.
  std::string start_file;
  const TypeInfo* start_class = nullptr;

  // Each name by which a scene, a save or C++ can reach one of these, be it a path or a former one.
  std::map<std::string, const TypeInfo*, std::less<>> classes_by_name;
  std::map<std::string, const TypeInfo*, std::less<>> values_by_name;
  std::map<std::pair<std::string, std::string>, std::string> assets_by_kind_and_name;
};

// The archive is left with the bytes, and with what they mention.
void write(Image& image, Archive& archive);

// Fills an empty image and catalogue. It throws if the bytes were written for other libraries.
void read(std::string_view bytes, std::span<const Library> libraries, Image& image,
          Catalogue& catalogue, Diagnostics& diagnostics);

}  // namespace magnetar::image
