#pragma once

#include <QDateTime>
#include <QElapsedTimer>
#include <QThreadPool>
#include <filesystem>
#include <memory>
#include <optional>

#include "core/profiler.hpp"
#include "editor/desk.hpp"
#include "editor/profiler/capture.hpp"

namespace magnetar::editor {

// When a capture was made, by its name. Not valid for any other file.
QDateTime time_of_capture(const std::filesystem::path& file);

// Records the editor and any game that runs meanwhile, and has the capture that is on show. Files
// are read and written on another thread.
class Recorder : public QObject {
 public:
  enum class State : std::uint8_t { idle, recording, awaiting_game };
  static constexpr std::size_t most_kept = 20;

  Recorder(Desk& desk, QObject* owner);
  ~Recorder() override;

  // Starts, stops, or gives up waiting for the game's part.
  void toggle();
  void open(const std::filesystem::path& file);
  void export_to(const std::filesystem::path& file);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool is_busy() const { return jobs_ > 0; }
  [[nodiscard]] double seconds() const { return static_cast<double>(clock_.elapsed()) / 1000; }
  // Newest first.
  [[nodiscard]] std::vector<std::filesystem::path> kept() const;
  // Null until there is one.
  [[nodiscard]] const std::shared_ptr<const Capture>& capture() const { return capture_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  // Why the last reading or writing failed, or empty.
  [[nodiscard]] const QString& fault() const { return fault_; }

  Signal<> changed;

 private:
  enum class Game : std::uint8_t { absent, recording, asked, over };
  struct Result {
    std::shared_ptr<const Capture> capture;
    std::filesystem::path file;
    Outcome<void> outcome;
  };

  [[nodiscard]] std::filesystem::path folder() const;
  void follow_game();
  void take(const live::Report& report);
  void ask_game();
  void lose_game(std::string why);
  void conclude();
  void in_background(std::function<Result()> job);

  Desk& desk_;
  State state_ = State::idle;
  Game game_ = Game::absent;
  int unwanted_parts_ = 0;  // that were given up on, and may still come
  bool has_dimmed_wires_ = false;
  QElapsedTimer clock_;
  std::optional<ProfileRecording> recording_;
  Profile own_part_;
  std::vector<std::string> game_parts_;
  std::vector<std::string> notes_;
  std::shared_ptr<const Capture> capture_;
  std::filesystem::path file_;
  QString fault_;
  int jobs_ = 0;
  QThreadPool worker_;  // of one thread, so that results come in order
};

}  // namespace magnetar::editor
