#pragma once

#include <expected>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "host/session/debugger/debugger.hpp"
#include "host/session/live_content.hpp"
#include "host/session/native_swaps.hpp"

namespace magnetar::host {

// A loaded game whose code can be replaced: by an edit, by native code, or to debug or time it.
class LiveGame {
 public:
  // Null after an error. The debugger must outlive it, and is left alone until `attach`.
  static std::unique_ptr<LiveGame> load(const std::filesystem::path& path, bool is_trusted,
                                        const GameOptions& options, Documents& documents,
                                        Debugger& debugger, std::vector<Diagnostic>& found);
  LiveGame(std::unique_ptr<Game> loaded, Debugger& debugger);
  LiveGame(const LiveGame&) = delete;
  LiveGame& operator=(const LiveGame&) = delete;
  ~LiveGame();

  // All of these work only between ticks.
  void attach();
  bool reload(AssetIndex files, std::vector<Diagnostic>& found);
  // Merges what has been authored since those files into a world that was made from them.
  void catch_up(AssetIndex former_files);
  void use_native(bool is_on);
  std::expected<void, std::string> start_profile();
  std::expected<live::ProfileText, std::string> finish_profile();
  void time_nodes(bool is_on);
  // After each tick. It gives them when half a second of game time has been timed.
  std::optional<live::Times> take_times();
  // Does a little of what a reload has put off. Gives whether there is more to do at once.
  bool tend();
  [[nodiscard]] bool is_building() const { return native_ && native_->is_waiting(); }

  [[nodiscard]] Tiers& tiers() const { return *tiers_; }
  [[nodiscard]] bool had_errors() const { return had_errors_ || game->had_errors(); }

  const std::unique_ptr<Game> game;
  Game::Parts& parts;

 private:
  void detach();
  void settle(std::size_t earlier_departures);
  void install_timed_code();
  void remove_timed_code();
  [[nodiscard]] bool is_profiling() const {
    return parts.recording && parts.options.profile_file.empty();
  }

  LiveContent& content_;
  Debugger& debugger_;
  std::unique_ptr<Tiers> tiers_;
  std::optional<NativeSwaps> native_;
  bool uses_native_ = false;
  bool times_nodes_ = false;
  int timed_ticks_ = 0;                      // since the times were last taken
  std::vector<std::int64_t> taken_tallies_;  // as they were then
  bool had_errors_ = false;                  // before the last reload
};

}  // namespace magnetar::host
