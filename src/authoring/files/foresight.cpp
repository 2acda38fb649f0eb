#include "authoring/files/foresight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "project/watching/role.hpp"

namespace magnetar::authoring {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_file_name = 230;  // which leaves room for an ending

// Files of one family share their names.
std::string family_of(const std::string& file) {
  const std::optional<AssetKind> kind = asset_kind_of(file);
  if (std::ranges::contains(class_kinds, kind)) return "class";
  if (std::ranges::contains(value_kinds, kind)) return "type";
  std::string ending = ending_of(file);
  for (char& letter : ending)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return ending;
}

std::array<std::string, 3> names_of(const std::string& file) {
  return {stem_of(file), path_in(folder_of(file), stem_of(file)), file};
}

// As the engine looks a name up: as a path, and else as a stem.
class Namebook {
 public:
  explicit Namebook(std::span<const std::string> files) {
    for (const std::string& file : files) {
      const std::string family = family_of(file);
      const auto [stem, bare, whole] = names_of(file);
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

std::vector<Breakage> Foresight::uses_of(const std::string& name, const std::string& file) {
  std::vector<Breakage> uses;
  // Nothing goes by the stem of a header, say.
  if (name != file && watching::role_of(file, {.has_settings = true}) == watching::Role::code)
    return uses;
  for (const std::string& user : files_) {
    const Mentions::Lines& names = mentions_of(user).names;
    if (const auto found = names.find(name); found != names.end())
      uses.push_back({user, found->second, name});
  }
  return uses;
}

std::vector<Breakage> Foresight::mend(std::span<Relocation> changes) {
  std::map<std::string, Relocation*> by_origin;
  for (Relocation& change : changes) by_origin[change.from] = &change;
  const auto place_of = [&](const std::string& file) {
    return by_origin.contains(file) ? by_origin[file]->to : file;
  };
  const Namebook before(files_);
  const Namebook after(names_after(files_, changes));
  std::set<Breakage> broken;

  for (const std::string& file : files_) {
    const std::string family = family_of(file);
    const std::string place = place_of(file);
    const bool is_asset = asset_kind_of(file).has_value();
    // What saved games know it by.
    const std::string own_name =
        names_of(file)[before.find(family, stem_of(file)) == std::vector{file} ? 0 : 1];
    for (const std::string& name : names_of(file)) {
      const std::vector<std::string> meant = after.find(family, name);
      if (before.find(family, name) != std::vector{file} || meant == std::vector{place}) continue;
      const std::vector<Breakage> uses = uses_of(name, file);
      // A former name is the last to be looked at.
      if (!is_asset || !meant.empty() || from_cpp_.contains({family, name}) ||
          family_of(place) != family || !mentions_of(file).is_sound) {
        broken.insert_range(uses);
      } else if (name == own_name || !uses.empty()) {
        std::vector<std::string>& former = by_origin[file]->former_names;
        if (!std::ranges::contains(former, name)) former.push_back(name);
      }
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
  for (const std::string& file : files_) by_last_part.emplace(last_part_of(file), file);
  const auto way = [](const std::string& from, const std::string& to) {
    return fs::path("/" + to).lexically_relative("/" + folder_of(from));
  };
  for (const std::string& user : files_) {
    if (asset_kind_of(user)) continue;
    for (const auto& [name, line] : mentions_of(user).neighbours) {
      const auto [first, last] = by_last_part.equal_range(name);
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
