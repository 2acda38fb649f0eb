#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include "authoring/scenes/running_scene.hpp"
#include "editor/level/open_level.hpp"

namespace magnetar::editor {

// The running game's world. What is assigned goes to the game alone, and ends with it.
class RunningLevel final : public OpenLevel {
 public:
  // It starts with whatever the game has at those paths selected.
  RunningLevel(Desk& owner, EntityPaths selected);

  void assign(const std::string& label, const std::vector<Assignment>& assignments) override;
  // On whichever mesh stands there, once the game has said where its entities are now.
  void click_at(std::optional<Vec3> place, Qt::KeyboardModifiers modifiers);
  // It has a history of its own. Undoing gives back what the game had when the edit was made.
  [[nodiscard]] std::string history_label(bool is_redo) const;
  void travel(bool is_redo);

 protected:
  [[nodiscard]] const Json* document() const override { return &world_.document(); }

 private:
  struct Step {
    std::string label;
    std::vector<live::SetProperty> before;
    std::vector<live::SetProperty> after;
  };

  void send(const std::vector<live::SetProperty>& orders);
  void ask();
  void take(const live::Entities& listed);
  void settle_click(const live::Entities& listed);
  void show_values();
  void watch();

  authoring::RunningScene world_;
  live::Properties properties_;
  std::vector<Step> steps_;
  std::size_t steps_done_ = 0;
  std::optional<std::pair<Vec3, Qt::KeyboardModifiers>> click_;
  bool has_listed_ = false;
  QDeadlineTimer asked_{0};  // after which the answer is given up on
  bool awaits_values_ = false;
  QTimer lister_;
  QTimer shower_;
};

}  // namespace magnetar::editor
