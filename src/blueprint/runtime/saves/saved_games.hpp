#pragma once

// A load reads and checks everything apart from the game, and only then replaces its state, in a
// step that cannot fail.

#include <expected>
#include <string>
#include <string_view>

#include "blueprint/runtime/saves/points.hpp"
#include "engine/saves/purpose.hpp"

namespace magnetar::runtime {

class Runtime;
struct Activations;

// Saves and loads a game while none of its activations runs. Errors are ready to be shown.
class SavedGames {
 public:
  SavedGames(Runtime& runtime, NotesByGraph notes) : runtime_(runtime), points_(std::move(notes)) {}

  // `slot` may be empty.
  std::expected<std::string, std::string> save(std::string_view slot = {},
                                               saves::Purpose purpose = saves::Purpose::saved_game);
  // `file` names the text in errors, and in the warnings that it logs.
  std::expected<void, std::string> load(std::string_view text, const std::string& file,
                                        saves::Purpose purpose = saves::Purpose::saved_game);

  // Answers what nodes have asked for during the tick: the saves first, and then with `may_load`
  // the loads, until one succeeds.
  void serve_requests(bool may_load);
  [[nodiscard]] bool is_any_running() const;
  Points& points() { return points_; }

 private:
  void replace(Activations activations);

  Runtime& runtime_;
  Points points_;
};

}  // namespace magnetar::runtime
