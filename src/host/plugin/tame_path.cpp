#include "host/plugin/tame_path.hpp"

#include "core/utf8.hpp"
#include "project/user_folder.hpp"

namespace magnetar::host {

namespace fs = std::filesystem;

bool suits_cmake(const fs::path& path) {
  const std::string& text = path.native();
  return text.find_first_of(";\"\\|[]<>\n") == std::string::npos && !text.contains("${") &&
         !utf8::find_invalid(text);
}

Target with_tame_root(Target project) {
  const fs::path cache = user_folder("XDG_CACHE_HOME", ".cache");
  if (suits_cmake(project.root) || cache.empty() || !suits_cmake(cache)) return project;
  const fs::path link = cache / "magnetar/links" / project.key();
  std::error_code ignored;
  fs::create_directories(link.parent_path(), ignored);
  fs::create_directory_symlink(project.root, link, ignored);
  if (fs::read_symlink(link, ignored) == project.root) project.root = link;
  return project;
}

}  // namespace magnetar::host
