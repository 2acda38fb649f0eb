#pragma once

// A reload compiles the project anew, beside the version that runs and in the same catalogue. Until
// that has succeeded nothing of the game has been touched, and after it nothing can be refused.

#include <functional>
#include <list>
#include <memory>
#include <vector>

#include "game/game_parts.hpp"
#include "host/project_content.hpp"
#include "host/session/documents.hpp"
#include "host/session/generation.hpp"

namespace magnetar::host {

class LiveContent final : public ProjectContent {
 public:
  // The documents must last until it is open.
  LiveContent(Target target, std::filesystem::path config_folder, Documents& documents)
      : ProjectContent(std::move(target), std::move(config_folder)), documents_(documents) {}

  Project& project() override { return *current_->project; }
  Catalogue* open(const GameOptions& options, Diagnostics& diagnostics) override;
  std::optional<Installed> install(runtime::Runtime& runtime, const GameOptions& options,
                                   Diagnostics& diagnostics) override;

  // Between ticks. Gives whether the files were taken, and adds to `found` what is new. Once
  // that is certain it calls `let_go`, after which nothing else may hold the old code. What is to
  // leave the world is only doomed.
  bool reload(AssetIndex files, Game::Parts& game, std::vector<Diagnostic>& found,
              const std::function<void()>& let_go);
  // For a world that was made from other files, by another process. Gives false if their scenes and
  // defaults cannot be read now, and then leaves it alone.
  bool catch_up(AssetIndex former_files, GameWorld& world);
  // Frees the versions that no worker thread still runs.
  void free_replaced();

  [[nodiscard]] Generation& generation() const { return *current_; }

 private:
  std::expected<void, std::string> link_bytecode(runtime::Runtime& runtime,
                                                 const GameOptions& options);
  void replace_runtime(Game::Parts& game, Generation& old, Migration& migration);

  Documents& documents_;
  BytecodeMemory memory_;
  std::vector<Diagnostic> warnings_;  // of the version that runs
  std::unique_ptr<Generation> current_;
  std::optional<Types::Taken> first_types_;  // which `EngineContext::types` has handed out
  std::list<std::unique_ptr<Generation>> replaced_;
};

}  // namespace magnetar::host
