#pragma once

#include <QTimer>
#include <memory>
#include <string>

#include "editor/basics/signal.hpp"
#include "editor/play/debug_state.hpp"
#include "editor/workspace/workspace.hpp"
#include "live/controller.hpp"

namespace magnetar::editor {

class FrameBox;
class GameLink;

// A line for the console.
struct Message {
  enum class Kind : std::uint8_t { printed, logged, warning, error, editor };

  Kind kind = Kind::logged;
  std::string text;
  Location place;  // that it is about, if it has a file
};

// Plays the workspace in a child process, and debugs it. Each edit reaches the game by itself.
class PlaySession : public QObject {
 public:
  enum class Phase : std::uint8_t {
    stopped,
    starting,
    playing,
    paused,
    halted,   // by the debugger
    crashed,  // `play` starts it again
  };

  PlaySession(Workspace& workspace, Preferences& preferences);
  ~PlaySession() override;

  // Starts the project, or one scene or class of it; or goes on after a pause or a stop.
  void play(const std::string& file = {});
  void pause();
  void step_tick();
  void resume(live::Stride stride);
  void stop();
  // Does nothing if there is no game.
  void send(live::Order order);

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] bool is_running() const {
    return phase_ >= Phase::playing && phase_ <= Phase::halted;
  }
  // Whether the game runs on as it was, since the last edit has errors.
  [[nodiscard]] bool is_behind() const { return is_behind_; }
  [[nodiscard]] int process_id() const;
  [[nodiscard]] const std::shared_ptr<FrameBox>& frames() const { return frames_; }
  [[nodiscard]] Vec2 screen() const { return screen_; }

  [[nodiscard]] const DebugWishes& wishes() const { return wishes_; }
  void wish(const std::function<void(DebugWishes&)>& change);
  [[nodiscard]] const DebugState& debug() const { return debug_; }
  // The class whose instances are listed, and whose wires light up.
  void look_at(const std::string& file);
  // Its breakpoints and wires then go for that one alone. With none, for all.
  void pick_instance(Entity entity);
  void pick_frame(std::size_t index);
  // Has the game report the values of these too.
  void inspect(std::vector<Entity> entities);

  Signal<> phase_changed;
  Signal<> marks_changed;   // breakpoints, the stop, lit wires, heat or errors
  Signal<> values_changed;  // the stop, instances, their variables, or how classes run
  Signal<> faults_changed;
  Signal<const std::vector<Message>&> heard;
  Signal<const Location&> halted_at;
  Signal<const live::Crash&> crashed;
  Signal<> failed_to_start;
  Signal<const live::Report&> reported;  // each, once the session has taken it

 private:
  void launch(const std::string& file);
  void become(Phase phase);
  void end();
  void leave_stop();
  void send_wishes();
  void watch_instance();
  void send_watch();
  void poll();
  void note(const Diagnostic& diagnostic);

  void on(const live::Report& report);
  void on(const live::Crash& crash);
  void on(const live::Restarted& restarted);
  void on(const live::Edited& edited);
  void on(const live::Loaded& loaded);
  void on(const live::Status& status);
  void on(const live::Ended& ended);
  void on(const live::Printed& printed);
  void on(const live::Logged& logged);
  void on(const live::Refused& refused);
  void on(const live::Entities& listed);
  void on(const live::Properties& properties);
  void on(const live::Tiers& tiers);
  void on(const live::Times& times);
  void on(const live::Debugging& debugging);
  void on(const live::Stopped& stopped);
  void on(const live::Trail& trail);
  // Answers to what is never asked here.
  void on(const auto& /*other*/) {}

  Workspace& workspace_;
  Preferences& preferences_;
  std::shared_ptr<FrameBox> frames_;
  std::unique_ptr<GameLink> link_;
  std::string played_file_;  // empty for the whole project
  Phase phase_ = Phase::stopped;
  Phase phase_after_stop_ = Phase::playing;
  bool is_behind_ = false;
  Vec2 screen_{1280, 720};
  DebugWishes wishes_;
  DebugState debug_;
  Entity watched_ = Entity::none;
  std::vector<Entity> inspected_;
  std::vector<Message> messages_;
  QTimer poller_;
  QTimer deadline_;  // for a game that has been asked to stop
  unsigned polls_ = 0;
};

}  // namespace magnetar::editor
