#include "authoring/files/foresight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>

#include "authoring/language/vocabulary.hpp"
#include "core/ascii.hpp"
#include "core/files.hpp"
#include "core/spelling.hpp"
#include "core/text_encoding.hpp"
#include "project/watching/role.hpp"

namespace magnetar::authoring {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_file_name = 230;  // which leaves room for an ending

// A model may be huge, and names its files near its start.
std::string start_of(const fs::path& path) {
  std::string bytes(1 << 20, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return decode_text(bytes).value_or(bytes);
}

// Files of one family share their names.
std::string family_of(const std::string& file) {
  const std::optional<AssetKind> kind = asset_kind_of(file);
  if (std::ranges::contains(class_kinds, kind)) return "class";
  if (std::ranges::contains(value_kinds, kind)) return "type";
  return ascii::lower_case(ending_of(file));
}

// As the engine looks a name up: as a path, and else as a stem.
class Namebook {
 public:
  explicit Namebook(std::span<const std::string> files) {
    for (const std::string& file : files) {
      const std::string family = family_of(file);
      const auto [stem, bare, whole] = spellings_of(file);
      by_stem_[{family, stem}].push_back(file);
      by_path_[{family, bare}].push_back(file);
      by_path_[{family, whole}] = {file};
    }
  }

  [[nodiscard]] std::vector<std::string> find(const std::string& family,
                                              const std::string& name) const {
    for (const Table* table : {&by_path_, &by_stem_}) {
      if (const auto found = table->find({family, name}); found != table->end())
        return found->second;
    }
    return {};
  }

 private:
  using Table = std::map<std::pair<std::string, std::string>, std::vector<std::string>>;
  Table by_path_;
  Table by_stem_;
};

}  // namespace

Outcome<void> check_file_name(std::string_view name) {
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  if (name.empty() || std::ranges::any_of(name, is_unfit))
    return problem("it needs a name with no / or \\", "");
  if (name.size() > longest_file_name) return problem("that name is too long", "");
  if (watching::role_of(name, {.has_settings = true}) == watching::Role::none)
    return problem("a project passes over what is hidden, or is named like a draft", "");
  if (name == settings_file) return problem("that name would make its folder another project", "");
  if (name == "CMakeCache.txt") return problem("that name would make its folder a build's", "");
  return {};
}

Outcome<void> check_asset_name(AssetKind kind, const std::string& stem) {
  if (stem.empty() || stem.find_first_of("./\\:<>,") != std::string::npos)
    return problem("it needs a name with none of . / \\ : < > and ,", "");
  return check_file_name(stem + std::string(suffix_of(kind)));
}

Foresight::Foresight(std::vector<std::string> files, Read read,
                     std::span<const std::string> from_cpp)
    : files_(std::move(files)), read_(std::move(read)) {
  for (const std::string& file : from_cpp) from_cpp_.emplace(family_of(file), stem_of(file));
}

Foresight foresee(const fs::path& root, std::vector<std::string> files,
                  const Vocabulary& vocabulary,
                  std::function<const std::string*(const std::string& file)> held) {
  std::vector<std::string> from_cpp;
  for (const TypeEntry& type : vocabulary.types()) {
    const AssetKind kind =
        type.kind <= TypeEntry::Kind::alias ? AssetKind::structure : AssetKind::blueprint;
    if (type.file.empty()) from_cpp.push_back(type.name + std::string(suffix_of(kind)));
  }
  for (const AuthoredText& prefab : vocabulary.cpp_prefabs())
    from_cpp.push_back(prefab.file + std::string(suffix_of(AssetKind::prefab)));
  return {std::move(files),
          [root, held = std::move(held)](const std::string& file) {
            if (const std::string* text = held(file)) return *text;
            return asset_kind_of(file) ? read_text(root / file).value_or("")
                                       : start_of(root / file);
          },
          from_cpp};
}

const Mentions& Foresight::mentions_of(const std::string& file) {
  const auto [known, is_new] = mentions_.try_emplace(file);
  if (is_new && may_have_mentions(file)) known->second = mentions_in(file, read_(file));
  return known->second;
}

Outcome<void> Foresight::check_unused(const std::string& file, const std::string& own) {
  const std::string name = stem_of(file);
  const std::string family = family_of(file);
  for (const std::string& other : files_) {
    if (other == own || family_of(other) != family) continue;
    if (stem_of(other) == name)
      return problem(fmt::format("the project has a '{}' already: {}", name, other), "");
  }
  return check_not_former(file, own);
}

Outcome<void> Foresight::check_not_former(const std::string& file, const std::string& own) {
  const std::string name = stem_of(file);
  const std::string family = family_of(file);
  for (const std::string& other : files_) {
    if (other == own || family_of(other) != family) continue;
    if (asset_kind_of(other) && std::ranges::contains(mentions_of(other).former_names, name)) {
      return problem(fmt::format("'{}' is a former name of {}", name, other),
                     R"(to use it again, remove it from that file's "was")");
    }
  }
  return {};
}

std::vector<Breakage> Foresight::uses_of(const std::string& name, const std::string& file,
                                         bool is_renamed) {
  std::vector<Breakage> uses;
  // Nothing goes by the stem of a header, say.
  if (name != plain_spelling(file) &&
      watching::role_of(file, {.has_settings = true}) == watching::Role::code)
    return uses;
  for (const std::string& user : files_) {
    if (is_renamed && (user == settings_file || asset_kind_of(user))) continue;
    const Mentions::Lines& names = mentions_of(user).names;
    if (const auto found = names.find(name); found != names.end())
      uses.push_back({user, found->second, name});
  }
  return uses;
}

std::vector<Breakage> Foresight::broken_by(std::span<const Relocation> changes) {
  std::map<std::string, const Relocation*> by_origin;
  for (const Relocation& change : changes) by_origin[change.from] = &change;
  const auto place_of = [&](const std::string& file) {
    return by_origin.contains(file) ? by_origin[file]->to : file;
  };
  const Namebook before(files_);
  const Namebook after(names_after(files_, changes));
  const bool is_rename = std::ranges::none_of(
      changes, [](const Relocation& change) { return change.from.empty() || change.to.empty(); });
  std::set<Breakage> broken;

  for (const std::string& file : files_) {
    const std::string family = family_of(file);
    const std::string place = place_of(file);
    const bool is_asset = asset_kind_of(file).has_value();
    // What saved games know it by.
    const std::string own_name =
        spellings_of(file)[before.find(family, stem_of(file)) == std::vector{file} ? 0 : 1];
    for (const std::string& name : spellings_of(file)) {
      const std::vector<std::string> meant = after.find(family, name);
      if (before.find(family, name) != std::vector{file} || meant == std::vector{place}) continue;
      // A former name is the last to be looked at.
      const bool is_kept = is_rename && is_asset && name == own_name && meant.empty() &&
                           !from_cpp_.contains({family, name});
      if (!is_kept) broken.insert_range(uses_of(name, file, is_rename));
    }
    if (!is_asset || !place.empty()) continue;
    for (const std::string& name : mentions_of(file).former_names)
      broken.insert_range(uses_of(name, file));
  }

  // A file hides what C++ has of its name.
  for (const auto& [family, name] : from_cpp_) {
    if (before.find(family, name).empty() && !after.find(family, name).empty())
      broken.insert_range(uses_of(name, {}));
  }
  broken.insert_range(parted_neighbours(place_of));
  std::erase_if(broken, [&](const Breakage& use) { return place_of(use.file).empty(); });
  return {broken.begin(), broken.end()};
}

// A model finds its textures, and C++ its headers, by the way from one to the other.
std::vector<Breakage> Foresight::parted_neighbours(
    const std::function<std::string(const std::string&)>& place_of) {
  std::vector<Breakage> broken;
  std::multimap<std::string, std::string> by_last_part;
  for (const std::string& file : files_)
    by_last_part.emplace(caseless_spelling(last_part_of(file)), file);
  const auto way = [](const std::string& from, const std::string& to) {
    return fs::path("/" + to).lexically_relative("/" + folder_of(from));
  };
  for (const std::string& user : files_) {
    if (asset_kind_of(user)) continue;
    for (const auto& [name, line] : mentions_of(user).neighbours) {
      const auto [first, last] = by_last_part.equal_range(caseless_spelling(name));
      // Of several with one name, the nearest is meant.
      const auto nearest = std::min_element(first, last, [&](const auto& one, const auto& other) {
        return way(user, one.second).native().size() < way(user, other.second).native().size();
      });
      if (nearest == last) continue;
      const std::string& used = nearest->second;
      if (place_of(used).empty() || way(user, used) != way(place_of(user), place_of(used)))
        broken.push_back({user, line, name});
    }
  }
  return broken;
}

}  // namespace magnetar::authoring
