#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "magnetar/detail/spelling.hpp"

namespace magnetar {

enum class RunMode : std::uint8_t {
  game,      // with whatever devices there are
  headless,  // it opens no device
  preview,   // as an editor shows a scene: the sync pass runs, but no event and no subsystem's tick
};

struct WindowSettings {
  std::string title;
  int width = 1280;
  int height = 720;
  bool fullscreen = false;
  bool vsync = true;
};

struct ProjectInfo {
  std::filesystem::path folder;
  std::string name;
  std::string version;
  WindowSettings window;
  // The size of the screen as the game counts it, whatever that of the window: what the project's
  // own settings ask for.
  int screen_width = WindowSettings().width;
  int screen_height = WindowSettings().height;
};

struct Launch {
  RunMode mode = RunMode::headless;
  std::vector<std::string> arguments;  // the game's own
  std::vector<std::any> options;       // for subsystems, each of which knows its own by type
};

struct WindowInfo {
  std::uint32_t id = 0;
  std::string title;
  int width = 0;
  int height = 0;
};

struct RendererInfo {
  std::string device;
  std::uint32_t window = 0;  // or 0, if it draws to memory
};

// A value that any thread may read or change.
template <class T>
class Guarded {
 public:
  [[nodiscard]] T get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }
  template <class Change>
  auto change(Change apply) {
    const std::scoped_lock lock(mutex_);
    return apply(value_);
  }

 private:
  mutable std::mutex mutex_;
  T value_{};
};

// What a game's subsystems share. Any thread may use it, from their `init` to their `shutdown`.
class EngineContext {
 public:
  EngineContext(const EngineContext&) = delete;
  EngineContext& operator=(const EngineContext&) = delete;

  [[nodiscard]] const ProjectInfo& project() const;
  [[nodiscard]] const Launch& launch() const;
  // Every type that the game had at start-up.
  [[nodiscard]] std::span<const Type* const> types() const;

  // What the project file says in the table of the subsystem that declares `.settings<Settings>()`.
  // Only the game's thread may copy its strings and containers.
  template <class Settings>
  [[nodiscard]] const Settings& settings() const {
    return *static_cast<const Settings*>(find_settings(detail::cpp_name<Settings>()));
  }
  // The launch option of that type, or null.
  template <class Option>
  [[nodiscard]] const Option* option() const {
    for (const std::any& any : launch().options) {
      if (const auto* found = std::any_cast<Option>(&any)) return found;
    }
    return nullptr;
  }
  // Where an asset of a declared `asset_kind` is. Empty if the project has no such file.
  template <detail::TextConstant Kind>
  [[nodiscard]] std::filesystem::path file_of(Asset<Kind> asset) const {
    return find_file(Kind.view(), asset.id);
  }

  // How many threads there are beside the game's. With none, a job runs before the call returns.
  [[nodiscard]] std::size_t worker_count() const;
  // The job must not throw. All that were asked for have run before a subsystem is destroyed.
  void run_on_worker(void (*job)(void* data), void* data);

  void log(std::string_view line);

  Guarded<std::vector<WindowInfo>> windows;
  Guarded<std::vector<RendererInfo>> renderers;

 protected:
  EngineContext() = default;
  ~EngineContext() = default;

 private:
  [[nodiscard]] const void* find_settings(std::string_view cpp_name) const;
  [[nodiscard]] std::filesystem::path find_file(std::string_view kind, AssetId asset) const;
};

}  // namespace magnetar
