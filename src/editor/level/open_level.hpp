#pragma once

#include <QObject>
#include <memory>

#include "authoring/scenes/scene_edit.hpp"
#include "editor/desk.hpp"

namespace magnetar::authoring {
class Scenery;
}

namespace magnetar::editor {

using authoring::Assignment;
using authoring::EntityPaths;
using authoring::SceneEdit;
using authoring::SceneEntity;

// A scene or prefab that is being edited, and what is selected in it. What it gives is brought up
// to date when it is asked for, and is good until the next change.
class OpenLevel : public QObject {
 public:
  using Change = std::function<Outcome<EntityPaths>(SceneEdit&)>;

  OpenLevel(Desk& owner, const std::string& file);
  ~OpenLevel() override;

  // Empty for the running game.
  [[nodiscard]] const std::string& file() const { return scene_.file(); }
  [[nodiscard]] bool is_running() const { return file().empty(); }
  const authoring::Scene& scene();
  const authoring::Scenery& scenery();
  void note_change() { is_stale_ = true; }

  // The last is the one that was picked last.
  [[nodiscard]] const EntityPaths& selection() const { return selection_; }
  std::vector<const SceneEntity*> selected();
  void select(EntityPaths paths);
  // A click on the entity, or on nothing. It takes the whole that the entity is part of, and if
  // that is selected already, a part that is nearer to it.
  void click(const SceneEntity* hit, Qt::KeyboardModifiers modifiers);
  // Shift adds them to the selection, and Ctrl toggles them.
  void select(EntityPaths picked, Qt::KeyboardModifiers modifiers);
  // No other level or selection has the same.
  [[nodiscard]] std::uint64_t selection_revision() const { return selection_revision_; }

  // One step of the history. Any entities that it gives are selected. `edit` announces a problem.
  Outcome<void> try_edit(const std::string& label, const Change& change);
  bool edit(const std::string& label, const Change& change);
  virtual void assign(const std::string& label, const std::vector<Assignment>& assignments);
  // Shows entities at other local places, until it is called with none.
  void drag(std::span<const std::pair<std::string, Transform>> places);

  Desk& desk;

 protected:
  [[nodiscard]] virtual const Json* document() const;

 private:
  authoring::Scene scene_;
  bool is_stale_ = true;
  std::uint64_t prefabs_revision_ = 0;
  std::unique_ptr<authoring::Scenery> scenery_;
  std::pair<std::uint64_t, std::uint64_t> scenery_revisions_;
  EntityPaths selection_;
  std::uint64_t selection_revision_;
};

}  // namespace magnetar::editor
