#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <string>
#include <vector>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "support/sketch.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {

using Words = std::vector<std::string>;

// A project, and the games that are built from it. Their paths are awkward ones.
class Shipyard : public ::testing::Test {
 public:
  using Path = std::filesystem::path;

  void write(const Path& file, std::string_view text) const { folder.write(project / file, text); }
  void write_graph(const std::string& file, std::string_view graph,
                   const std::string& format = "blueprint/1") const {
    write(file, R"({"format": ")" + format + "\", " + sketch(graph) + "}");
  }

  [[nodiscard]] Finished build(const Path& to, Words words = {}) const {
    words.insert(words.begin(), {"build", project, "--out", to});
    return run_magnetar(folder.path(), words);
  }
  [[nodiscard]] Finished run_on_vm(Words words) const {
    words.insert(words.begin(), {"run", project, "--headless", "--print-hash"});
    return run_magnetar(folder.path(), words);
  }
  // Where the system allows it, empty folders take the places of the checkout and the project.
  [[nodiscard]] Finished run_shipped(const Path& program, Words words) const {
    words.insert(words.begin(), {program, "--headless", "--print-hash"});
    const Words hidden{"/usr/bin/unshare",
                       "--map-root-user",
                       "--mount",
                       "/bin/sh",
                       "-c",
                       R"(/bin/mount -t tmpfs none "$0" && /bin/mount -t tmpfs none "$1" && shift &&
                          exec /usr/bin/env -i "$@")",
                       MAGNETAR_SOURCE_FOLDER,
                       project};
    static const bool can_hide = [&] {
      Words trial = hidden;
      trial.emplace_back("/bin/true");
      return std::filesystem::exists(trial[0]) && run_program("/", trial).status == 0;
    }();
    if (can_hide && !program.native().starts_with(project.native()))
      words.insert_range(words.begin(), hidden);
    return run_program(folder.path(), words);
  }

  // From the folder, and sorted.
  static Words files_in(const Path& root) {
    Words files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
      if (!entry.is_directory()) files.push_back(entry.path().lexically_relative(root));
    }
    std::ranges::sort(files);
    return files;
  }
  // What follows `start` on each line that has it.
  static Words lines_after(std::string_view start, std::string_view text) {
    Words found;
    for (const auto range : text | std::views::split('\n')) {
      const std::string_view line(range);
      if (line.starts_with(start)) found.emplace_back(line.substr(start.size()));
    }
    return found;
  }

  TemporaryFolder folder;
  Path project = folder.path() / "Zoë's project";
  Path out = folder.path() / "a \"game\" $HERE; 港";
};

}  // namespace magnetar::testing
