#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "authoring/files/mentions.hpp"
#include "authoring/files/relocation.hpp"
#include "project/asset_index.hpp"

namespace magnetar::authoring {

// A name that would no longer lead where it does.
struct Breakage {
  std::string file;
  std::uint32_t line = 0;
  std::string name;

  auto operator<=>(const Breakage&) const = default;
};

// What making, moving and deleting files would do to the references between them.
class Foresight {
 public:
  using Read = std::function<std::string(const std::string& file)>;

  // `from_cpp` has a file's name for each component, type and prefab of C++, such as
  // "Mesh.bp.json".
  Foresight(std::vector<std::string> files, Read read, std::span<const std::string> from_cpp = {});

  // Refuses a file whose name another of its kind has, or has had. `own` is where it is now.
  Outcome<void> check_unused(const std::string& file, const std::string& own = {});
  // Only whether it is the former name of another.
  Outcome<void> check_not_former(const std::string& file, const std::string& own = {});
  // Gives each asset the former names that keep it found, and lists what breaks all the same.
  std::vector<Breakage> mend(std::span<Relocation> changes);

 private:
  const Mentions& mentions_of(const std::string& file);
  std::vector<Breakage> uses_of(const std::string& name, const std::string& file);
  std::vector<Breakage> parted_neighbours(
      const std::function<std::string(const std::string&)>& place_of);

  std::vector<std::string> files_;
  Read read_;
  std::set<std::pair<std::string, std::string>> from_cpp_;  // each family and name
  std::map<std::string, Mentions> mentions_;
};

// Refuses what cannot be a file's name, or would hide the file from the project.
Outcome<void> check_file_name(std::string_view name);
// Also what references could not spell.
Outcome<void> check_asset_name(AssetKind kind, const std::string& stem);

}  // namespace magnetar::authoring
