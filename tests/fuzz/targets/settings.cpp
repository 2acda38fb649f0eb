// Small files that a game reads as it starts, by their names. The editor also changes the TOML.

#include <algorithm>

#include "audio/files/wholeness.hpp"
#include "authoring/settings/toml_text.hpp"
#include "core/elf_file.hpp"
#include "core/text_encoding.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/target.hpp"
#include "host/plugin/manifest.hpp"
#include "host/settings.hpp"
#include "input/recording/recording.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing::fuzz {
namespace {

void edit_toml(const std::string& text) {
  constexpr std::size_t most_edits = 4;
  const auto read = authoring::read_toml(text);
  if (!read) return;
  const std::size_t stride = read->entries.size() / most_edits + 1;
  for (std::size_t i = text.size() % stride; i < read->entries.size(); i += stride) {
    const authoring::Path& path = read->entries[i].path;
    for (const auto& value : {std::optional(json::Value::string("new")), {}}) {
      const Outcome<std::string> edited = authoring::with_setting(text, path, value);
      if (!edited) continue;
      promise(authoring::read_toml(*edited).has_value(), "an edit leaves valid TOML", *edited);
    }
  }
}

Verdict run(std::string_view input) {
  static const TemporaryFolder folder;
  const File file = unbundle(input)[0];
  Diagnostics diagnostics;
  if (file.name == settings_file) {
    folder.write(settings_file, file.bytes);
    host::Settings settings;
    host::read_project_settings({.root = folder.path(), .has_settings = true}, settings,
                                diagnostics);
    edit_toml(decode_text(file.bytes).value_or(""));
  } else if (file.name == plugin_manifest_file) {
    folder.write(plugin_manifest_file, file.bytes);
    host::read_plugin_manifest(folder.path(), "plugin", diagnostics);
  } else if (file.name.ends_with(".wav")) {
    return audio::check_is_whole(folder.write("sound", file.bytes));
  } else if (file.name.ends_with(".so")) {
    std::ignore = elf::is_shared_library(file.bytes);
    std::ignore = elf::number_in_section(file.bytes, ".dynamic");
  } else {
    input::read_recording(folder.write("played.input.json", file.bytes), diagnostics);
  }
  return diagnostics.has_errors() ? std::unexpected(diagnostics.text()) : Verdict();
}

std::vector<std::string> seeds() {
  Bundle files = files_in("examples", settings_file);
  files.append_range(files_in("examples/physics", ".input.json"));
  files.append_range(files_in("examples/arena/sounds/hit.wav"));
  files.emplace_back("needs.so", elf::library_that_needs(std::array<std::string, 1>{"a.so"}));
  std::vector<std::string> inputs(files.size());
  std::ranges::transform(files, inputs.begin(), [](const File& file) { return bundle({file}); });
  return inputs;
}

const bool is_added = add({"settings",
                           run,
                           seeds,
                           {"host/settings.cpp", "host/permission_settings.cpp", "input/recording",
                            "host/plugin/manifest.cpp", "audio/files/wholeness.cpp"},
                           true});

}  // namespace
}  // namespace magnetar::testing::fuzz
