#include "host/file_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "core/utf8.hpp"
#include "project/asset_names.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;
using MediaKinds = std::span<const detail::AssetKindDeclaration>;

// A linked folder may be a whole disk.
constexpr int most_entries_seen = 1000;
// Notepad adds it, and Windows then hides it.
constexpr std::string_view text_suffix = ".txt";

bool is_media(std::string_view file, MediaKinds media) {
  return std::ranges::any_of(media, [&](const detail::AssetKindDeclaration& kind) {
    return std::ranges::any_of(kind.suffixes,
                               [&](const std::string& suffix) { return has_suffix(file, suffix); });
  });
}

// A saved game would not find either again.
void check_assets(const Target& target, const AssetIndex& index, Diagnostics& diagnostics) {
  std::map<std::pair<AssetKind, std::string>, const AssetFile*> by_path;
  for (const AssetFile& asset : index.files()) {
    if (!target.has_settings && !target.covers(asset.file)) continue;
    if (utf8::find_invalid(asset.file))
      diagnostics.error({asset.file}, "its path is not UTF-8", "rename it, or its folder");
    const auto [first, is_new] = by_path.try_emplace({asset.kind, names_of(asset).path}, &asset);
    if (is_new) continue;
    diagnostics.error({asset.file}, fmt::format("it has the name of {}", first->second->file),
                      "they are only spelt differently; rename or delete one");
  }
}

void check_other_file(const std::string& file, const Target& target, MediaKinds media,
                      Diagnostics& diagnostics) {
  std::string_view meant = file;
  if (has_suffix(meant, text_suffix)) meant.remove_suffix(text_suffix.size());
  if (!target.has_settings && ascii::equal_ignoring_case(meant, settings_file)) {
    // By that very name, it would be a project's if it could be found.
    const bool is_link = file == settings_file;
    diagnostics.warning({file},
                        is_link ? "it is a link that leads nowhere, so there are no settings"
                                : "it is not read as the settings",
                        is_link ? "" : fmt::format("name it {}, in small letters", settings_file));
  } else if (meant != file && asset_kind_of(meant)) {
    diagnostics.warning({file}, "it is no asset, since its name ends in .txt", "take that off");
  } else if (utf8::find_invalid(file) && is_media(file, media)) {
    diagnostics.warning({file}, "its path is not UTF-8", "rename it, or its folder");
  }
}

bool hides_assets(const Target& target, const std::string& link, MediaKinds media) {
  if (link == sources_folder || *fs::path(link).begin() == plugins_folder) return false;
  std::error_code error;
  const fs::path within = fs::canonical(target.root / link, error).lexically_relative(target.root);
  if (within.empty() || *within.begin() != "..") return false;
  int seen = 0;
  for (fs::recursive_directory_iterator entry(target.root / link, error), end;
       !error && entry != end && ++seen <= most_entries_seen; entry.increment(error)) {
    if (asset_kind_of(entry->path()) || is_media(entry->path().native(), media)) return true;
  }
  return false;
}

}  // namespace

void check_file_names(const Target& target, const AssetIndex& index, MediaKinds media,
                      Diagnostics& diagnostics) {
  check_assets(target, index, diagnostics);
  for (const std::string& file : index.other_files())
    check_other_file(file, target, media, diagnostics);
}

void check_linked_folders(const Target& target, const AssetIndex& index, MediaKinds media,
                          Diagnostics& diagnostics) {
  for (const std::string& link : index.linked_folders()) {
    if (!hides_assets(target, link, media)) continue;
    diagnostics.warning({link}, "it is a link to a folder, so nothing in it is an asset",
                        "link the files themselves, or start its name with a dot to hide it");
  }
}

}  // namespace magnetar::host
