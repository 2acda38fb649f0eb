#include "engine/media_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "core/spelling.hpp"
#include "core/suggest.hpp"
#include "project/asset_names.hpp"

namespace magnetar {
namespace {

std::string stem_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::vector<MediaIndex::File> files_in(const AssetIndex& index) {
  std::vector<MediaIndex::File> files;
  for (const std::string& file : index.other_files())
    files.emplace_back("", file, index.root() / file);
  return files;
}

}  // namespace

std::span<const std::size_t> MediaIndex::Kind::find(std::string_view name) const {
  const std::string plain = plain_spelling(name);
  for (const auto* table : {&by_path, &by_stem}) {
    if (const auto found = table->find(plain); found != table->end()) return found->second;
  }
  return {};
}

MediaIndex::MediaIndex(const AssetIndex& index, std::span<const detail::AssetKindDeclaration> kinds)
    : MediaIndex(files_in(index), kinds) {}

MediaIndex::MediaIndex(std::span<const File> files,
                       std::span<const detail::AssetKindDeclaration> kinds) {
  for (const detail::AssetKindDeclaration& declared : kinds) {
    kinds_[declared.name].suffixes.append_range(declared.suffixes);
    kinds_[declared.name].has_placeholder |= declared.has_placeholder;
  }
  for (auto& [name, kind] : kinds_) {
    for (const File& given : files) {
      const std::string& file = given.file;
      const auto suffix = std::ranges::find_if(
          kind.suffixes, [&](const std::string& known) { return has_suffix(file, known); });
      if (suffix == kind.suffixes.end()) continue;
      const AssetNames names = names_of(file, *suffix);
      kind.by_stem[names.stem].push_back(kind.files.size());
      kind.by_path[names.path].push_back(kind.files.size());
      kind.by_path[names.file].push_back(kind.files.size());
      kind.files.push_back({names.path, file, given.path});
    }
    for (File& file : kind.files) {
      if (kind.by_stem[stem_of(file.name)].size() == 1) {
        file.name = stem_of(file.name);
      } else if (kind.by_path[file.name].size() != 1) {
        file.name = file.file;
      }
    }
  }
}

bool MediaIndex::excuse(std::string_view kind, std::string_view name) {
  Kind& all = kinds_.find(kind)->second;
  if (!all.has_placeholder || !all.find(name).empty()) return false;
  all.excused.emplace(name);
  return true;
}

bool MediaIndex::is_excused(std::string_view kind, std::string_view name) const {
  return kinds_.find(kind)->second.excused.contains(name);
}

Outcome<const MediaIndex::File*> MediaIndex::require(std::string_view kind,
                                                     std::string_view name) const {
  const Kind& all = kinds_.find(kind)->second;
  const std::span<const std::size_t> found = all.find(name);
  if (found.size() == 1) return &all.files[found[0]];
  std::vector<std::string> names;
  for (const std::size_t each : found) names.push_back(all.files[each].name);
  if (!names.empty()) {
    return problem(fmt::format("{} {}s are named '{}'", names.size(), kind, name),
                   fmt::format("write the path of one: {}", fmt::join(names, ", ")));
  }
  names.append_range(all.by_stem | std::views::keys);
  names.append_range(all.by_path | std::views::keys);
  return problem(
      fmt::format("unknown {} '{}'", kind, name),
      suggest(name, names,
              fmt::format("add a {} file to the project", fmt::join(all.suffixes, " or "))));
}

}  // namespace magnetar
