#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reflect/name_map.hpp"
#include "reflect/problem.hpp"

namespace magnetar {

enum class AssetKind : std::uint8_t {
  blueprint,
  prefab,
  scene,
  library,
  interface,
  structure,
  enumeration,
  alias,
  table
};
inline constexpr std::size_t asset_kind_count = 9;

// The kinds that share one set of names.
inline constexpr AssetKind class_kinds[] = {AssetKind::blueprint, AssetKind::library,
                                            AssetKind::interface};
inline constexpr AssetKind value_kinds[] = {AssetKind::structure, AssetKind::enumeration,
                                            AssetKind::alias};

std::string_view name_of(AssetKind kind);
// Such as ".bp.json".
std::string_view suffix_of(AssetKind kind);
// By the end of the file's name, such as ".bp.json", in any case.
std::optional<AssetKind> asset_kind_of(const std::filesystem::path& file);

struct AssetFile {
  AssetKind kind;
  std::string name;  // its stem, or where that is shared, its path without the suffix
  std::string file;  // from the project's root
  std::filesystem::path path;
  std::shared_ptr<const std::string> text;  // if that is not to be read from the path

  // The error is a phrase, as that of `read_text`.
  [[nodiscard]] std::expected<std::string, std::string> read() const;
};

// The authored files of a project, by name.
class AssetIndex {
 public:
  // Hidden folders, and projects within the project, are passed over.
  AssetIndex(const std::filesystem::path& root, bool with_subfolders);
  // Of these files, whose names are yet to be found.
  AssetIndex(std::filesystem::path root, std::vector<AssetFile> files,
             std::vector<std::string> other_files);
  AssetIndex() = default;
  AssetIndex(AssetIndex&&) = default;
  AssetIndex& operator=(AssetIndex&&) = default;

  // By any of its `AssetNames`. Null if there is none, and a problem if there are several.
  [[nodiscard]] Outcome<const AssetFile*> find(AssetKind kind, std::string_view reference) const;
  [[nodiscard]] Outcome<const AssetFile*> find(std::span<const AssetKind> kinds,
                                               std::string_view reference) const;
  // Likewise, but having none is a problem too.
  [[nodiscard]] Outcome<const AssetFile*> require(AssetKind kind, std::string_view reference) const;
  [[nodiscard]] std::vector<std::string> names(AssetKind kind) const;
  [[nodiscard]] std::vector<std::string> names(std::span<const AssetKind> kinds) const;
  // Sorted by path.
  [[nodiscard]] const std::vector<AssetFile>& files() const { return files_; }

  // All that are no asset of these kinds, from the root and sorted.
  [[nodiscard]] const std::vector<std::string>& other_files() const { return other_files_; }
  // The links to folders that it met and did not follow, from the root.
  [[nodiscard]] const std::vector<std::string>& linked_folders() const { return linked_folders_; }
  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

 private:
  void name_files();

  std::filesystem::path root_;
  std::vector<std::string> other_files_;
  std::vector<std::string> linked_folders_;

  std::vector<AssetFile> files_;
  NameMap<std::vector<const AssetFile*>> by_stem_;
  NameMap<std::vector<const AssetFile*>> by_path_;
};

}  // namespace magnetar
