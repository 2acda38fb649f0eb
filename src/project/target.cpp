#include "project/target.hpp"

#include "core/sha256.hpp"
#include "project/asset_index.hpp"
#include "project/user_folder.hpp"

namespace magnetar {
namespace {

namespace fs = std::filesystem;

}  // namespace

bool Target::covers(const std::string& file) const {
  return within.empty() || file == within || file.starts_with(within + "/");
}

fs::path Target::cache_folder() const {
  if (is_trusted) return root / ".magnetar";
  const fs::path all = user_folder("XDG_CACHE_HOME", ".cache");
  // With no home, it is a folder that cannot be made.
  return (all.empty() ? fs::path("/dev/null") : all) / "magnetar/untrusted" / key();
}

std::string Target::key() const { return sha256(root.native()).substr(0, 24); }

Outcome<Target> locate(const fs::path& path) {
  std::error_code error;
  if (path.empty() || !fs::exists(path, error)) {
    return problem(error ? error.message() : "there is no such file or folder", "check the path");
  }
  const bool is_folder = fs::is_directory(path, error) || path.filename() == settings_file;
  if (!is_folder && (!asset_kind_of(path) || path.filename().string().starts_with('.'))) {
    return problem(
        "it is not a blueprint, prefab, scene or other asset",
        "their names end in .bp.json, .prefab.json, .scene.json and the like, and are not hidden");
  }
  // A file that is a link belongs to the folder that the link is in.
  const fs::path whole = fs::absolute(path, error);
  const fs::path folder =
      fs::canonical(fs::is_directory(path, error) ? whole : whole.parent_path(), error);
  const fs::path named = is_folder ? folder : folder / path.filename();

  Target target{.root = folder, .is_folder = is_folder};
  for (fs::path above = folder; !target.has_settings; above = above.parent_path()) {
    target.has_settings = fs::exists(above / settings_file, error);
    if (target.has_settings) target.root = above;
    // A project does not look into hidden folders, so what is in one is outside it.
    if (above == above.parent_path() || above.filename().string().starts_with('.')) break;
  }
  if (named != target.root) target.within = named.lexically_relative(target.root).generic_string();
  return target;
}

}  // namespace magnetar
