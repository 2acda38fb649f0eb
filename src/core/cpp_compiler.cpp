#include "core/cpp_compiler.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <ranges>

#include "core/installation.hpp"

namespace magnetar {
namespace {

constexpr int newest_clang_looked_for = 40;

// A system's plain `clang++` is often its oldest, so numbered ones come first: the release that
// built the engine, then the others from the newest down.
std::string clang_on_path() {
  std::vector<std::string> names{fmt::format("clang++-{}", __clang_major__)};
  for (int release = newest_clang_looked_for; release >= oldest_clang; --release)
    names.push_back(fmt::format("clang++-{}", release));
  names.emplace_back("clang++");
  for (const std::string& name : names) {
    if (const std::filesystem::path found = find_on_path(name); !found.empty()) return found;
  }
  return "";
}

}  // namespace

std::string cpp_compiler() {
  const char* named = std::getenv("MAGNETAR_CXX");
  if (named == nullptr || *named == '\0')
    return installation().is_package ? clang_on_path() : installation().compiler.string();
  // The tools that are given it run in other folders.
  std::error_code ignored;
  const std::filesystem::path found = std::string_view(named).contains('/')
                                          ? std::filesystem::absolute(named, ignored)
                                          : find_on_path(named);
  return found.empty() ? named : found;
}

std::vector<std::string> cpp_flags() {
  const Installation& engine = installation();
  std::vector<std::string> flags{"-std=c++23", "-I" + (engine.root / "include").string()};
  for (const auto flag : std::string_view(MAGNETAR_NUMERIC_FLAGS) | std::views::split(' '))
    flags.emplace_back(std::string_view(flag));
  if (engine.is_package) {
    flags.emplace_back("--no-default-config");
    flags.push_back("--config=" + (engine.root / "share/magnetar/clang.cfg").string());
  }
  return flags;
}

}  // namespace magnetar
