#include "editor/level/running_level.hpp"

#include "editor/level/levels.hpp"
#include "maths/vec4d.hpp"

namespace magnetar::editor {
namespace {

constexpr std::uint32_t most_listed = 20'000;
constexpr std::size_t most_watched = 200;

}  // namespace

RunningLevel::RunningLevel(Desk& owner, EntityPaths selected) : OpenLevel(owner, "") {
  desk.play.inspect({});
  desk.play.reported.listen(this,
                            [this, selected = std::move(selected)](const live::Report& report) {
                              if (const auto* listed = std::get_if<live::Entities>(&report);
                                  listed && listed->component.empty()) {
                                take(*listed);
                                settle_click(*listed);
                                if (!std::exchange(has_listed_, true)) select(selected);
                              }
                              if (const auto* properties = std::get_if<live::Properties>(&report)) {
                                properties_ = *properties;
                                if (std::exchange(awaits_values_, false)) return show_values();
                                if (!shower_.isActive()) shower_.start();
                              }
                            });
  desk.levels->selection_changed.listen(this, [this] { watch(); });
  shower_.setSingleShot(true);
  shower_.setInterval(100);
  connect(&shower_, &QTimer::timeout, this, &RunningLevel::show_values);
  connect(&lister_, &QTimer::timeout, this, &RunningLevel::ask);
  lister_.start(500);
  ask();
}

// Listing takes the game's time, so it is done only while someone looks.
void RunningLevel::ask() {
  const bool is_seen = !has_listed_ || click_ || desk.levels->is_game_looked_at();
  if (!is_seen || !desk.play.is_running() || !asked_.hasExpired()) return;
  asked_.setRemainingTime(5000);
  desk.play.send(live::AskEntities{"", most_listed});
}

void RunningLevel::take(const live::Entities& listed) {
  asked_.setRemainingTime(0);
  std::vector<Entity> chosen;
  for (const std::string& path : selection()) chosen.push_back(world_.entity_at(path));
  if (!world_.take(listed.entities)) return;
  show_values();
  EntityPaths paths;
  for (const Entity entity : chosen) {
    if (std::string path = world_.path_of(entity); !path.empty()) paths.push_back(std::move(path));
  }
  select(std::move(paths));
}

void RunningLevel::click_at(std::optional<Vec3> place, Qt::KeyboardModifiers modifiers) {
  if (!place) return click(nullptr, modifiers);
  click_ = {*place, modifiers};
  ask();
}

void RunningLevel::settle_click(const live::Entities& listed) {
  if (!click_) return;
  const auto [place, modifiers] = *std::exchange(click_, std::nullopt);
  Entity nearest = Entity::none;
  double least = INFINITY;
  for (const live::EntityEntry& entry : listed.entities) {
    const double distance = length(maths::widen(entry.position) - maths::widen(place));
    if (!(distance <= least) || !std::ranges::contains(entry.components, "Mesh")) continue;
    least = distance;
    nearest = entry.entity;
  }
  click(scene().find(world_.path_of(nearest)), modifiers);
}

void RunningLevel::show_values() {
  world_.take(properties_, *desk.levels->prefabs().types());
  note_change();
  desk.levels->changed();
}

// An entity's place in the world needs those of its parents.
void RunningLevel::watch() {
  std::vector<Entity> entities;
  for (const SceneEntity* entity : selected() | std::views::take(most_watched)) {
    for (; entity->parent != nullptr; entity = entity->parent) {
      if (const Entity handle = world_.entity_at(entity->path);
          !std::ranges::contains(entities, handle))
        entities.push_back(handle);
    }
  }
  awaits_values_ = true;
  desk.play.inspect(std::move(entities));
}

void RunningLevel::assign(const std::string& label, const std::vector<Assignment>& assignments) {
  if (selection().size() > most_watched)
    return desk.workspace.refused({"the values of so many running entities are not known",
                                   "select " + std::to_string(most_watched) + " at most"});
  Step step{label};
  const authoring::ComponentTypes& types = scene().types();
  for (Assignment assignment : assignments) {
    const std::optional<live::SetProperty> order = world_.order_for(assignment, types);
    if (!order) continue;
    step.after.push_back(*order);
    const authoring::ComponentType& type = types.named(assignment.component);
    assignment.value = scene()
                           .values_of(*scene().find(assignment.entity), type)
                           .items[*type.index_of(assignment.field)];
    step.before.push_back(*world_.order_for(assignment, types));
  }
  if (step.after.empty()) return;
  steps_.resize(steps_done_++);
  send(steps_.emplace_back(std::move(step)).after);
}

void RunningLevel::send(const std::vector<live::SetProperty>& orders) {
  for (const live::SetProperty& order : orders) desk.play.send(order);
  awaits_values_ = true;
  desk.levels->selection_changed();  // at which the menus look at the history too
}

std::string RunningLevel::history_label(bool is_redo) const {
  if (steps_done_ == (is_redo ? steps_.size() : 0)) return "";
  return steps_[is_redo ? steps_done_ : steps_done_ - 1].label + " in the game";
}

void RunningLevel::travel(bool is_redo) {
  if (!history_label(is_redo).empty())
    send(is_redo ? steps_[steps_done_++].after : steps_[--steps_done_].before);
}

}  // namespace magnetar::editor
