#include "project/watching/role.hpp"

#include <algorithm>
#include <array>

#include "project/asset_index.hpp"

namespace magnetar::watching {
namespace {

constexpr std::array draft_endings{"~",     ".tmp",  ".swp",        ".swx",       ".bak",
                                   ".orig", ".part", ".crdownload", "_jb_tmp___", "_jb_old___"};
constexpr std::array code_suffixes{".cpp", ".cc",  ".cxx", ".c",   ".hpp",   ".h", ".hh",
                                   ".hxx", ".inc", ".inl", ".ipp", ".cmake", ".so"};

bool is_draft(const std::string& name) {
  return name.starts_with('.') || (name.starts_with('#') && name.ends_with('#')) ||
         std::ranges::any_of(draft_endings, [&](const char* end) { return name.ends_with(end); });
}

// Anywhere in the project, since src/ may include what lies beside it.
bool is_code(const std::filesystem::path& file) {
  return std::ranges::contains(code_suffixes, file.extension().native()) ||
         file.filename() == "CMakeLists.txt" || file.filename() == plugin_manifest_file;
}

}  // namespace

Role role_of(const std::filesystem::path& file, const Target& target) {
  if (is_draft(file.filename())) return Role::none;
  if (asset_kind_of(file)) return Role::document;
  if (file == settings_file) return Role::code;
  if (is_code(file)) return target.has_settings ? Role::code : Role::none;
  return Role::media;
}

}  // namespace magnetar::watching
