// Prints, as JSON, what it costs to edit a game that runs in a child process.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>

#include "blueprint/native/toolchain.hpp"
#include "child.hpp"
#include "core/files.hpp"
#include "large_class.hpp"
#include "magnetar/game.hpp"
#include "magnetar/libraries/standard.hpp"

namespace magnetar::measure {
namespace {

namespace fs = std::filesystem;
using Figures = std::map<std::string, double>;

constexpr int instances = 10'000;
constexpr const char* class_file = "Large.bp.json";
constexpr const char* scene_file = "Main.scene.json";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

// The class of the compile times, but that it neither prints nor quits, and each instance waits.
struct Version {
  int constant = 0;
  bool has_another_variable = false;
  int rate = 0;  // a default

  [[nodiscard]] std::string text() const {
    std::string text = replaced(large_class(300), R"("type": "print")", R"("type": "set:last")");
    text = replaced(text, R"({"type": "quit"})",
                    fmt::format(R"({{"type": "set:last", "values": {{"value": {}}}}},
        "start": {{"type": "begin_play", "next": {{"then": "nap"}}}},
        "nap": {{"type": "delay", "values": {{"seconds": 1e6}}}})",
                                constant));
    return replaced(text, R"("rate": "float")",
                    fmt::format(R"({}"last": "float", "rate": {{"type": "float", "default": {}}})",
                                has_another_variable ? R"("label": "string", )" : "", rate));
  }
};

std::string scene_text(int first_health) {
  std::vector<std::string> entities;
  entities.reserve(instances);
  for (int i = 0; i < instances; ++i) {
    entities.push_back(fmt::format(R"("e{}": {{"components": {{"Large": {{"health": {}}}}}}})", i,
                                   i == 0 ? first_health : i));
  }
  return fmt::format(R"({{"format": "scene/1", "entities": {{{}}}}})", fmt::join(entities, ",\n"));
}

fs::path write_project() {
  const fs::path folder = fs::path(SCRATCH_FOLDER) / "project";
  fs::remove_all(folder);
  fs::create_directories(folder);
  write_atomically(folder / "magnetar.toml", "").value();
  write_atomically(folder / class_file, Version().text()).value();
  write_atomically(folder / scene_file, scene_text(0)).value();
  return folder;
}

double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double median(int count, const std::function<double()>& measure) {
  std::vector<double> all(count);
  std::ranges::generate(all, measure);
  std::ranges::sort(all);
  return all[all.size() / 2];
}

void time_reloads(Child& child, Version& version, Figures& figures) {
  const auto reload = [&] {
    const double seconds = child.edit(class_file, version.text());
    child.step(1);
    return seconds * 1000;
  };
  figures["graph_ms"] = median(31, [&] {
    ++version.constant;
    return reload();
  });
  figures["variable_ms"] = median(15, [&] {
    version.has_another_variable = true;
    const double added = reload();
    version.has_another_variable = false;
    reload();
    return added;
  });
  figures["removal_ms"] = median(15, [&] {
    version.has_another_variable = true;
    reload();
    version.has_another_variable = false;
    return reload();
  });
  figures["default_ms"] = median(15, [&] {
    ++version.rate;
    return reload();
  });
  int health = 0;
  figures["scene_ms"] =
      median(7, [&] { return child.edit(scene_file, scene_text(++health)) * 1000; });
}

void time_native(Child& child, Version& version, Figures& figures) {
  child.use_native(true);
  child.await_tier(live::Tier::native);
  figures["native_ms"] = median(9, [&] {
    ++version.constant;
    return milliseconds_of([&] {
      child.edit(class_file, version.text());
      child.await_tier(live::Tier::native);
    });
  });
  const native::Toolchain toolchain({});
  figures["empty_library_ms"] = median(5, [&] {
    return milliseconds_of([&] { toolchain.build("#include <abi/generated.hpp>\n", "").value(); });
  });
}

// Native builds stay on. Most are outdated by the next edit, and each fiftieth is swapped in.
void count_leaks(Child& child, Version& version, Figures& figures) {
  const auto reload = [&](int count) {
    for (int i = 1; i <= count; ++i) {
      ++version.constant;
      version.has_another_variable = i % 20 == 10;
      child.edit(class_file, version.text());
      if (i % 50 == 0) child.await_tier(live::Tier::native);
      if (i % 10 == 0) child.step(1);
    }
  };
  reload(100);
  figures["memory_before_mb"] = child.resident_megabytes();
  figures["files_before"] = child.open_files();
  reload(1000);
  figures["memory_after_mb"] = child.resident_megabytes();
  figures["files_after"] = child.open_files();
}

// In turns, so that a slow spell of the machine falls on both.
void time_ticks(const fs::path& project, Figures& figures) {
  constexpr int ticks = 50;
  Child child(project);
  const std::unique_ptr<Game> game = Game::load(project, {.libraries = {libraries::standard()}});
  game->start();
  double& live = figures["live_tick_ms"] = 1e9;
  double& plain = figures["plain_tick_ms"] = 1e9;
  for (int round = 0; round < 15; ++round) {
    live = std::min(live, milliseconds_of([&] { child.step(ticks); }) / ticks);
    plain = std::min(plain, milliseconds_of([&] {
                              for (int i = 0; i < ticks; ++i) game->tick();
                            }) / ticks);
  }
}

Figures measure_all() {
  Figures figures;
  const fs::path project = write_project();
  time_ticks(project, figures);
  figures["start_ms"] = median(7, [&] {
    std::optional<Child> fresh;
    return milliseconds_of([&] { fresh.emplace(project); });
  });
  Child child(project);
  child.step(1);
  Version version;
  time_reloads(child, version, figures);
  time_native(child, version, figures);
  count_leaks(child, version, figures);
  child.use_native(false);
  figures["crash_ms"] = median(7, [&] {
    child.step(1);
    return milliseconds_of([&] { child.crash(); });
  });
  return figures;
}

}  // namespace
}  // namespace magnetar::measure

int main() try {
  fmt::println("{}", magnetar::measure::measure_all());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
