#pragma once

#include <QPointer>
#include <QTimer>
#include <array>
#include <map>
#include <memory>

#include "authoring/scenes/prefab_shelf.hpp"
#include "authoring/staging/gizmo.hpp"
#include "editor/level/open_level.hpp"

class QAction;

namespace magnetar::authoring {
class Art;
class ArtShelf;
}  // namespace magnetar::authoring

namespace magnetar::editor {

class LevelView;
class RunningLevel;

// The scenes and prefabs that are open, the running game's world, and what they share.
class Levels : public QObject {
 public:
  explicit Levels(Desk& desk);
  ~Levels() override;

  // Its document must be open.
  OpenLevel& of(const std::string& file);
  void forget(const std::string& file) { open_.erase(file); }
  // What a view of that file shows: while the game runs, a scene gives way to that.
  OpenLevel& shown_for(const std::string& file);
  // What the outliner and the inspector are about, or null.
  OpenLevel* current();
  [[nodiscard]] bool has_game() const { return running_ != nullptr; }
  [[nodiscard]] bool shows_game() const { return has_game() && shows_game_; }
  void show_game(bool does);
  [[nodiscard]] bool is_game_looked_at();

  authoring::PrefabShelf& prefabs();
  authoring::Art& art();
  [[nodiscard]] bool is_loading_art() const;
  // Each rises whenever what those two give may have changed.
  [[nodiscard]] std::uint64_t prefabs_revision() const { return prefabs_revision_; }
  [[nodiscard]] std::uint64_t art_revision() const { return art_revision_; }

  [[nodiscard]] authoring::Tool tool() const { return tool_; }
  void set_tool(authoring::Tool tool);

  // For an edit that makes one step in each of two files. Undoing it in one then does so in the
  // other, unless that has been edited since.
  void together(const std::string& one, const std::string& other,
                const std::function<void()>& edit);
  void travel(const std::string& file, bool is_redo);

  QList<QAction*> actions;   // whose keys work wherever entities are shown
  QPointer<LevelView> view;  // that was last used
  QPointer<QWidget> outliner;
  Signal<> changed;  // anything that is shown of any of them
  Signal<> selection_changed;

 private:
  // By the hashes of the file's text.
  struct Step {
    std::string file;
    std::size_t before = 0;
    std::size_t after = 0;
  };

  [[nodiscard]] std::size_t hash_of(const std::string& file) const;
  void drop_prefabs();
  void follow_game();
  void poll_art();

  Desk& desk_;
  std::map<std::string, std::unique_ptr<OpenLevel>> open_;
  std::unique_ptr<RunningLevel> running_;
  bool shows_game_ = true;
  std::shared_ptr<const authoring::ComponentTypes> types_;
  std::map<std::string, std::shared_ptr<const Json>> closed_prefabs_;
  std::unique_ptr<authoring::PrefabShelf> prefabs_;
  std::unique_ptr<authoring::ArtShelf> art_;
  QTimer art_poller_;
  std::uint64_t prefabs_revision_ = 1;
  std::uint64_t art_revision_ = 1;
  authoring::Tool tool_ = authoring::Tool::move;
  std::vector<std::array<Step, 2>> links_;
};

inline bool is_level(const std::string& file) {
  return asset_kind_of(file) == AssetKind::scene || asset_kind_of(file) == AssetKind::prefab;
}

}  // namespace magnetar::editor
