#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "host/project.hpp"
#include "image/archive.hpp"

namespace magnetar::ship {

inline constexpr std::string_view standard_library = "standard";

// The declarations that a game needs. The standard library comes header by header, and any other
// as a whole. Each brings along whatever its own declarations name.
class Usage {
 public:
  // It starts with the plugins, and what the settings, scenes and prefabs hold.
  Usage(host::Project& project, std::span<const Library> built_in);

  void add(const ir::Class& compiled);
  void add(const image::Mentions& mentions);
  void add_library(std::string_view name);
  // C++ and batch expressions reach components and events by name.
  void add_names_within(std::string_view text);

  [[nodiscard]] bool has_header(const std::string& header) const {
    return headers_.contains(header);
  }
  [[nodiscard]] bool has(const Library& library) const { return used_.contains(&library); }
  [[nodiscard]] std::set<std::string> asset_kinds() const;

 private:
  void index(const Library& library);
  void add(const TypeInfo* type);
  void add(const NodeInfo* node);
  void add(const Plan& plan);
  void add_header(const std::string& header);
  void add_subsystem(const std::string& name);

  Catalogue& catalogue_;
  std::map<std::string, const Library*> libraries_by_header_;
  std::map<const TypeInfo*, std::string> headers_by_type_;
  std::set<const TypeInfo*> types_;
  std::set<std::string> headers_;
  std::set<const Library*> used_;
};

}  // namespace magnetar::ship
