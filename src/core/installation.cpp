// tools/packaging makes the layout that `packaged` describes.

#include "core/installation.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdlib>
#include <ranges>

namespace magnetar {
namespace {

namespace fs = std::filesystem;

bool can_be_run(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0;
}

// In Python, and in a program that embeds it, the engine is a library.
fs::path file_of_this_code() {
  Dl_info symbol{};
  void* found = nullptr;
  ::dladdr1(reinterpret_cast<const void*>(&can_be_run), &symbol, &found, RTLD_DL_LINKMAP);
  const auto* object = static_cast<const link_map*>(found);
  if (object == nullptr || *object->l_name == '\0') return this_program();
  std::error_code ignored;
  return fs::canonical(object->l_name, ignored);
}

Installation packaged(const fs::path& root) {
  return {.is_package = true,
          .root = root,
          .private_headers = root / "share/magnetar/headers",
          .programs = root / "bin",
          .cmake_package = root / "cmake",
          .link_lists = root / "share/magnetar/link",
          .dependencies = root,
          .tools = root / "libexec/bin"};
}

Installation as_built() {
  const fs::path source = MAGNETAR_SOURCE_FOLDER;
  const fs::path build = MAGNETAR_BUILD_FOLDER;
  const fs::path compiler = MAGNETAR_COMPILER;
  return {.root = source,
          .private_headers = source / "src",
          .programs = build / "bin",
          .cmake_package = build,
          .link_lists = build / "src/ship/lists",
          .dependencies = compiler.parent_path().parent_path(),
          .tools = compiler.parent_path(),
          .compiler = compiler};
}

Installation discover() {
  // Python's module lies at the top of its package, and all else one folder down.
  const fs::path folder = file_of_this_code().parent_path();
  for (const fs::path& root : {folder.parent_path(), folder}) {
    std::error_code ignored;
    if (root.is_absolute() && fs::exists(root / "share/magnetar/headers", ignored))
      return packaged(root);
  }
  return as_built();
}

}  // namespace

const Installation& installation() {
  static const Installation found = discover();
  return found;
}

fs::path this_program() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path engine_program(std::string_view name) {
  const fs::path beside = this_program().replace_filename(name);
  return beside.is_absolute() && can_be_run(beside) ? beside : installation().programs / name;
}

// Relative folders are passed over, or a project could bring a program of its own.
fs::path find_on_path(std::string_view name) {
  const char* path = std::getenv("PATH");
  for (const auto part :
       std::string_view(path != nullptr ? path : "/usr/bin:/bin") | std::views::split(':')) {
    fs::path file = fs::path(std::string_view(part)) / name;
    if (file.is_absolute() && can_be_run(file)) return file;
  }
  return {};
}

fs::path find_tool(std::string_view name) {
  if (fs::path own = installation().tools / name; can_be_run(own)) return own;
  const fs::path found = find_on_path(name);
  return found.empty() ? name : found;
}

}  // namespace magnetar
