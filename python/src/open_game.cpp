#include "open_game.hpp"

#include <dlfcn.h>
#include <fmt/ranges.h>

#include <chrono>
#include <ranges>

#include "blueprint/runtime/runtime.hpp"
#include "failure.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/audio.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/physics.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/ui.hpp"
#include "magnetar/libraries/visuals.hpp"

namespace magnetar::python {
namespace {

// Generated code and plugins look for the engine among the program's symbols, but Python loads a
// module privately.
void share_symbols() {
  Dl_info own{};
  if (dladdr(reinterpret_cast<void*>(&share_symbols), &own) == 0) return;
  if (void* module = dlopen(own.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL)) dlclose(module);
}

runtime::FaultLog& faults_of(GameWorld& world) {
  return static_cast<runtime::Runtime*>(world.behaviours)->faults;
}

}  // namespace

OpenGame::Use::Use(OpenGame& open) : game(open.claim()), world(whole(&game.world())), open_(open) {}

Game& OpenGame::claim() {
  if (is_closed_) fail(Raise::closed_error, "the world has been closed");
  if (std::exchange(is_in_use_, true)) {
    fail(Raise::error, "the world cannot be used from within a call to it");
  }
  return *game_;
}

OpenGame::OpenGame(const std::filesystem::path& path, GameOptions options,
                   std::optional<std::uint64_t> seed) {
  share_symbols();
  options.libraries = {libraries::standard(), libraries::input(),  libraries::physics(),
                       libraries::audio(),    libraries::assets(), libraries::visuals(),
                       libraries::ui()};
  options.print = [this](std::string_view line) { keep(false, line); };
  options.log = [this](std::string_view line) { keep(true, line); };
  game_ = Game::load(path, std::move(options));
  if (game_ == nullptr)
    fail(Raise::load_error, "{}", fmt::join(output_ | std::views::values, "\n"));
  if (seed) whole(&game_->world()).seed = *seed;
}

void OpenGame::keep(bool is_log, std::string_view line) {
  const std::scoped_lock lock(output_mutex_);
  output_.emplace_back(is_log, line);
}

bool OpenGame::has_output() {
  const std::scoped_lock lock(output_mutex_);
  return !output_.empty();
}

std::vector<OpenGame::Line> OpenGame::take_output() {
  const std::scoped_lock lock(output_mutex_);
  return std::exchange(output_, {});
}

// Taking the records has the next error of each kind reported anew, and not just counted.
void OpenGame::throw_errors(GameWorld& world) {
  if (!faults_of(world).has_errors()) return;
  std::vector<std::string> errors;
  const std::scoped_lock lock(output_mutex_);
  for (auto& [key, record] : faults_of(world).take_records()) {
    if (record.diagnostic.severity != Severity::error) continue;
    if (record.text.ends_with('\n')) record.text.pop_back();
    std::erase(output_, Line(true, record.text));
    errors.push_back(record.text);
    if (record.count > 1) errors.push_back(fmt::format("  this happened {} times", record.count));
  }
  fail(Raise::run_error, "{}", fmt::join(errors, "\n"));
}

void OpenGame::advance(Use& use, const std::function<void()>& step) {
  loans.mark_changes();
  step();
  loans.look_again();
  throw_errors(use.world);
}

std::int64_t OpenGame::tick(Use& use, std::int64_t most) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + std::chrono::milliseconds(50);
  std::int64_t done = 0;
  advance(use, [&] {
    while (done < most && !use.game.wants_to_quit()) {
      use.game.tick();
      ++done;
      if (use.game.had_errors() || has_output() || Clock::now() > end) break;
    }
  });
  return done;
}

void OpenGame::begin_to_close() {
  for (std::optional<batch::Program>* program : programs) program->reset();
  is_closed_ = true;
}

void OpenGame::close(Use& use) {
  const std::unique_ptr<Game> game = std::move(game_);
  loans.mark_changes();
  loans = {};
  game->finish();
  throw_errors(use.world);
}

}  // namespace magnetar::python
