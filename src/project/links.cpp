#include "project/links.hpp"

namespace magnetar {

namespace fs = std::filesystem;

Outcome<void> check_links(const Target& project, const std::string& file) {
  if (project.is_trusted) return {};
  std::error_code error;
  const fs::path real = fs::weakly_canonical(project.root / file, error);
  std::error_code ignored;
  const fs::path within = real.lexically_relative(fs::canonical(project.root, ignored));
  // What is still a link leads nowhere yet, and writing would make a file there.
  if (!error && !within.empty() && *within.begin() != ".." && !is_symlink(real, ignored)) return {};
  return problem(file + " is a link that leads out of the project",
                 "that needs the project to be trusted");
}

}  // namespace magnetar
