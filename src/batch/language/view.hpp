#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/fields.hpp"
#include "batch/language/script.hpp"

namespace magnetar::batch::language {

// A component of the view, or anything within one.
struct Place {
  const TypeInfo* component = nullptr;
  const TypeInfo* type = nullptr;
  std::uint32_t offset = 0;
  std::vector<Part> parts;  // of a bool, number or vector, with offsets in the component
  std::string path;

  // Refuses a place that has no parts.
  void require_value() const;
  [[nodiscard]] Place lane(std::size_t index) const;
};

// Which lane of a vector that letter names. Refuses any other name.
std::size_t lane_named(std::string_view name, std::size_t width);

// The names that a view gives, and the sources that its components come to.
class ViewNames {
 public:
  ViewNames(const Script& script, Types& types) : script_(script), types_(types) {}

  Result<void> bind();
  // A path such as "Transform.position", whose component need not be in the view.
  Place follow(std::string_view path);

  [[nodiscard]] std::optional<Place> find(std::string_view name);
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] Place member_of(const Place& whole, std::string_view name) const;
  // Transform gets a source when it is first used.
  std::uint32_t source_of(const TypeInfo& component);

  std::vector<Viewed> sources;
  std::map<std::string, const TypeInfo*> named;

 private:
  struct Entry {
    std::string name;  // of its component, as it is written
    std::optional<std::string> alias;
    Place place;
  };

  Entry read(std::string_view text);
  Place whole(std::string_view component);
  void add_with(std::string_view text);
  void add_without(std::string_view text);
  void give_source(const TypeInfo& component);

  const Script& script_;
  Types& types_;
  std::map<std::string, Place, std::less<>> places_;
  std::vector<const TypeInfo*> required_;
};

}  // namespace magnetar::batch::language
