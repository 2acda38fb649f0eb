#pragma once

// Brings a running world up to date with changed defaults, prefabs and scenes.
//
// It is a merge of three: what was authored, what is authored now, and what the game holds. A value
// follows its source if it is still what that gave it, and otherwise the game has overridden it.

#include <unordered_map>
#include <vector>

#include "engine/game_world.hpp"
#include "engine/reload/plan_changes.hpp"

namespace magnetar {

class AuthoredChanges {
 public:
  // For a world that has been migrated from the `former` types.
  AuthoredChanges(GameWorld& world, const Types::Table& former, Migration& migration);

  void change_prefab(const Plan& before, const Plan& after);
  // For one that is gone.
  void forget_copies(const Plan& prefab);
  // With `by_hand`, a value that differs was set for that very entity, so it wins over the game's.
  void change_scene(const Plan& before, const Plan& after, bool by_hand);
  // For a plan that is not read again, since none of its overrides could be taken for a default.
  void carry_over(Plan& plan);
  // For the instances that came from no plan that was read again, so it comes last.
  void change_defaults();

 private:
  using Copy = std::vector<Entity>;  // for each item of a plan; none where that is gone
  struct Defaults {
    std::vector<ValueChange> changes;
    std::vector<bool> is_planned;  // by position in the pool
  };

  // None if it is not here.
  [[nodiscard]] Entity entity_for(const Plan& scene, const Plan::Item& item) const;
  // Gives the entities of the later plan.
  Copy apply(const PlanChanges& changes, const Copy& copy, bool adds);
  void apply(const PlanChanges::Component& component, const Copy& copy);
  void note_planned(const TypeInfo& type, Entity entity);

  GameWorld& world_;
  Migration& migration_;
  std::unordered_map<const TypeInfo*, Defaults> defaults_;  // of the classes where they changed
};

}  // namespace magnetar
