#pragma once

#include <map>

#include "editor/level/open_level.hpp"

namespace magnetar::editor {

// The current level's selection, as the inspector reads and changes it. It follows both, so one
// form serves all selections that have the same components.
class Inspection {
 public:
  struct Component {
    const authoring::ComponentType* type = nullptr;
    bool is_inherited = false;  // in any of them
    bool is_graph = false;
    std::vector<Json> values;  // of the last, and before it of enough to show where any differ
    std::vector<bool> is_overridden;  // for each field, in any of them
  };

  explicit Inspection(Desk& owner) : desk(owner) {}

  // Null if there is none.
  [[nodiscard]] OpenLevel* level() const;
  const std::vector<const SceneEntity*>& entities();
  // Those that all of them have.
  const std::vector<Component>& components();
  // One with no type, if they do not all have it.
  const Component& component(const std::string& name);

  ValueSlot field_slot(const std::string& component, const authoring::PinEntry& field);
  // For the object of all its fields.
  ValueSlot component_slot(const std::string& component);
  // The same for each of them, as in an `Assignment`.
  void assign(const std::string& label, const std::string& component, const std::string& field,
              const std::optional<Json>& value);
  // In those that have it from a prefab.
  void revert(const std::string& component);

  Desk& desk;
  std::string just_added;  // the component that the next form is to scroll to
  std::string last_shown;  // the path of the entity that the form was for

 private:
  void update();
  void change(const std::string& file, const std::string& component, const std::string& field,
              const std::function<void(Json&)>& how);

  std::pair<std::uint64_t, std::uint64_t> revisions_;
  std::vector<const SceneEntity*> entities_;
  std::vector<Component> components_;
};

}  // namespace magnetar::editor
