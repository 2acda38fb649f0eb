#include "ship/game_data.hpp"

#include <freetype/freetype.h>

#include <algorithm>

#include "audio/files/sound_reader.hpp"
#include "cooking/cook.hpp"
#include "host/plugin/project_sources.hpp"
#include "project/links.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

constexpr const char* file_nodes = "blueprint/nodes/io/files.hpp";
constexpr const char* process_nodes = "blueprint/nodes/io/processes.hpp";

// By the project's name for the file.
void report(Diagnostic found, const fs::path& root, Diagnostics& diagnostics) {
  if (fs::path(found.location.file).is_absolute())
    found.location.file = fs::path(found.location.file).lexically_proximate(root);
  diagnostics.add(std::move(found));
}

fs::path cook(const MediaIndex::File& medium, const Target& target, const Say& say,
              Diagnostics& diagnostics) {
  const fs::path& root = target.root;
  const auto cooked = cooking::cook(medium.path, target.cache_folder() / "cooked");
  if (!cooked) {
    report(cooked.error(), root, diagnostics);
    return {};
  }
  for (const Diagnostic& note : cooked->notes) report(note, root, diagnostics);
  if (cooked->was_imported) say("cooked " + medium.file);
  return cooked->file;
}

void check_sound(const MediaIndex::File& sound, Diagnostics& diagnostics) {
  if (const auto reader = audio::SoundReader::open(sound.path); !reader) {
    diagnostics.error({sound.file}, "the sound " + reader.error(),
                      "export it again as WAV, Ogg Vorbis or Opus");
  }
}

void check_font(const MediaIndex::File& font, Diagnostics& diagnostics) {
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  if (FT_Init_FreeType(&library) != 0 || FT_New_Face(library, font.path.c_str(), 0, &face) != 0)
    diagnostics.error({font.file}, "the font is damaged, or is not a TrueType or OpenType font");
  FT_Done_FreeType(library);
}

bool is_for_building(const std::string& file, const host::Project& project) {
  return file == settings_file ||
         (project.plugins.has_own_code() && *fs::path(file).begin() == sources_folder) ||
         std::ranges::any_of(project.plugins.manifests(), [&](const host::PluginManifest& plugin) {
           return file.starts_with("plugins/" + plugin.name + "/");
         });
}

}  // namespace

DataFiles gather_data(host::Project& project, const Usage& usage, image::Image& image,
                      const Say& say, const Progress& progress) {
  Diagnostics& diagnostics = project.environment.diagnostics;
  const fs::path& root = project.target.root;
  DataFiles files;
  const auto may_take = [&](const std::string& file) {
    const Outcome<void> inside = check_links(project.target, file);
    if (!inside) diagnostics.error({}, inside.error().message, inside.error().hint);
    return inside.has_value();
  };
  double count = 0;
  double done = 0;
  for (const std::string& kind : usage.asset_kinds())
    count += static_cast<double>(project.media.files_of(kind).size());
  for (const std::string& kind : usage.asset_kinds()) {
    for (const MediaIndex::File& medium : project.media.files_of(kind)) {
      progress("Preparing " + medium.file, done++ / count);
      if (!may_take(medium.file)) continue;
      if (kind == "sound") check_sound(medium, diagnostics);
      if (kind == "font") check_font(medium, diagnostics);
      const bool is_cooked = kind == "model" || kind == "texture";
      const std::string stored_as = medium.file + (is_cooked ? cooking::cooked_suffix : "");
      if (files.contains(stored_as)) continue;
      files[stored_as] = is_cooked ? cook(medium, project.target, say, diagnostics) : medium.path;
      image.media.emplace_back(medium.file, stored_as);
    }
  }
  if (!usage.has_header(file_nodes) && !usage.has_header(process_nodes) &&
      project.plugins.manifests().empty()) {
    return files;
  }
  for (const std::string& file : project.index.other_files()) {
    std::error_code ignored;
    if (!is_for_building(file, project) && fs::is_regular_file(root / file, ignored) &&
        may_take(file))
      files.emplace(file, root / file);
  }
  return files;
}

}  // namespace magnetar::ship
