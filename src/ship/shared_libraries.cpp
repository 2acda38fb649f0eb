#include "ship/shared_libraries.hpp"

#include <algorithm>
#include <array>

#include "core/installation.hpp"
#include "ship/engine_build.hpp"
#include "ship/failure.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

// These must match the system's loader.
bool is_of_c_library(std::string_view name) {
  constexpr std::array<std::string_view, 9> parts{
      "libc", "libm", "libmvec", "libdl", "libpthread", "librt", "libresolv", "libutil", "libanl"};
  return std::ranges::contains(parts, name.substr(0, name.find(".so"))) ||
         name.contains("ld-linux");
}

bool is_of_system(const fs::path& file) {
  return !file.native().starts_with(
             (fs::weakly_canonical(installation().dependencies) / "").native()) &&
         (file.native().starts_with("/lib") || file.native().starts_with("/usr/lib"));
}

}  // namespace

// The loader prints "\tNAME => PATH (ADDRESS)". It would cut the folder's path at a colon, so it is
// started there.
std::vector<SharedLibrary> needs_of(const fs::path& file, const fs::path& folder) {
  constexpr std::string_view arrow = " => ";
  std::vector<SharedLibrary> libraries;
  for (const std::string& line :
       lines_of(run(Tool::loader, {"--library-path", ".", "--list", file}, folder))) {
    const std::size_t name_end = line.find(arrow);
    if (name_end == std::string::npos) continue;
    const std::string name = line.substr(1, name_end - 1);
    if (is_of_c_library(name)) continue;
    const std::size_t path_start = name_end + arrow.size();
    const std::size_t path_end = line.rfind(" (0x");
    if (path_end == std::string::npos) fail(file, "it needs " + name + ", which is not installed");
    libraries.emplace_back(name,
                           fs::canonical(folder / line.substr(path_start, path_end - path_start)));
  }
  return libraries;
}

void leave_out_system(std::vector<SharedLibrary>& libraries, Diagnostics& diagnostics) {
  std::erase_if(libraries, [&](const SharedLibrary& library) {
    if (!is_of_system(library.file)) return false;
    diagnostics.warning({library.file},
                        "the game needs this library, which is the system's and is not shipped",
                        "players must have " + library.name + " installed");
    return true;
  });
}

void place_stripped(const fs::path& from, const fs::path& to, const std::string& search_path) {
  fs::create_directories(to.parent_path());
  run(Tool::strip, {"--strip-unneeded", "-o", to, from}, "/");
  using enum fs::perms;
  fs::permissions(to, owner_all | group_read | group_exec | others_read | others_exec);
  run(Tool::patchelf, {"--set-rpath", search_path, to}, "/");
}

}  // namespace magnetar::ship
