#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/language/vocabulary.hpp"

namespace magnetar::authoring {

// A component as scenes use it. There is one for each, however a file spells its name.
struct ComponentType {
  std::string name;                  // as it is best written
  const TypeEntry* entry = nullptr;  // null if it is unknown
  std::vector<TypeName> field_types;
  Json defaults = Json::object();  // of all its fields, in order
  bool holds_entities = false;     // or may, within a struct

  // By its present or a former name.
  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view field) const;
};

// Given the path in an entity literal, which it may change. An empty one becomes null.
using EntityMap = std::function<void(std::string& path)>;

// A vocabulary's components, and what can be done to their values by knowing their types.
class ComponentTypes {
 public:
  explicit ComponentTypes(std::shared_ptr<const Vocabulary> vocabulary);

  [[nodiscard]] const Vocabulary& vocabulary() const { return *vocabulary_; }
  const ComponentType& named(std::string_view name) const;
  const ComponentType& built_in(std::string_view name) const;
  [[nodiscard]] const ComponentType& transform() const { return *transform_; }

  // As the game reads a literal: a struct keeps the fields that are left out.
  void overlay(Json& value, const Json& literal, const TypeName& type) const;
  void map_entities(Json& value, const TypeName& type, const EntityMap& map) const;
  // In an object of its fields.
  void map_entities(Json& values, const ComponentType& type, const EntityMap& map) const;
  // The least that, laid over `base`, gives `value`. Nothing if they are the same.
  [[nodiscard]] std::optional<Json> difference(const Json& value, const Json& base,
                                               const TypeName& type) const;

 private:
  [[nodiscard]] const TypeEntry* struct_of(const TypeName& type) const;

  std::shared_ptr<const Vocabulary> vocabulary_;
  mutable std::map<std::string, ComponentType> types_;
  mutable NameMap<const ComponentType*> by_spelling_;
  const ComponentType* transform_;
};

// Whether they are written alike, comments apart.
bool is_same_text(const Json& a, const Json& b);
// Likewise, but 2 is 2.0.
bool is_same_value(const Json& a, const Json& b);

// Each reads over what it is given, and leaves what the literal does not say.
void read_lanes(const Json* literal, std::span<float> lanes);
template <class Vector>
Vector read_vector(const Json* literal, Vector vector) {
  float* const first = reinterpret_cast<float*>(&vector);
  read_lanes(literal, {first, reinterpret_cast<float*>(&vector + 1)});
  return vector;
}

}  // namespace magnetar::authoring
