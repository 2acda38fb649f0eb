#pragma once

#include <QElapsedTimer>
#include <QSet>
#include <QTimer>

#include "authoring/staging/gizmo.hpp"
#include "authoring/staging/rover.hpp"
#include "editor/level/open_level.hpp"
#include "editor/play/frame_view.hpp"

class QDropEvent;
class QSinglePointEvent;

namespace magnetar::editor {

// A 3D view of a scene or prefab, in which entities are selected, placed and moved.
class LevelView final : public FrameView {
 public:
  // Without a rover, it starts where the file was last seen from.
  LevelView(Desk& desk, std::string file, std::optional<authoring::Rover> rover = {});
  ~LevelView() override;

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] OpenLevel& level() const;
  [[nodiscard]] const authoring::Rover& rover() const { return rover_; }
  void steer(const std::function<void(authoring::Rover&)>& change);
  // With nothing selected, all of the level.
  void show_selection();

  [[nodiscard]] frame::View view() const;
  // Of the selection, if there is one.
  [[nodiscard]] std::optional<authoring::Gizmo> gizmo() const;
  // What is seen at that point: a mesh, else the ground, else the air near the focus.
  [[nodiscard]] Vec3 spot_at(QPointF point) const;
  // How many pictures it has handed over to be drawn.
  [[nodiscard]] std::size_t pictures_made() const { return pictures_made_; }
  // Whether the last of those is on the screen.
  [[nodiscard]] bool is_drawn() const {
    return pictures_made_ > 0 && !drawer_.isActive() && frames_->is_wanted();
  }

 protected:
  bool event(QEvent* event) override;
  bool take_pointer(QEvent& event) override;

 private:
  enum class Gesture : std::uint8_t { none, click, box, handle, orbit, pan, menu, fly };
  // A gizmo's handle that is being dragged.
  struct Grip {
    authoring::Gizmo gizmo;
    QPointer<OpenLevel> level;  // for the game may start or end meanwhile
    std::vector<std::pair<std::string, Transform>> worlds;  // as they were
    std::vector<std::pair<std::string, Transform>> locals;  // as they are
  };

  void press(const QSinglePointEvent& event);
  void move(const QSinglePointEvent& event);
  void release(const QSinglePointEvent& event);
  bool take_key(QKeyEvent& event);
  bool take_drop(QDropEvent& event);
  void pick(Qt::KeyboardModifiers modifiers);
  void drag_handle(Qt::KeyboardModifiers modifiers);
  void end_gesture(bool keeps);
  void fly();
  void draw_soon();
  void draw();

  std::string file_;
  authoring::Rover rover_;
  bool has_framed_;
  Gesture gesture_ = Gesture::none;
  Qt::MouseButton button_ = Qt::NoButton;
  QPointF pressed_at_;
  QPointF pointer_;
  std::optional<authoring::Gizmo::Handle> hot_;
  std::optional<Grip> grip_;
  std::optional<Vec3> drop_spot_;
  QSet<int> held_keys_;
  double speed_ = 1;
  QElapsedTimer since_flight_;
  QTimer flier_;
  QTimer drawer_;
  QTimer follower_;  // of the running game's frames
  std::shared_ptr<const frame::Frame> followed_;
  std::size_t pictures_made_ = 0;
};

}  // namespace magnetar::editor
