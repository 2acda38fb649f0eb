#include "watch/watched_project.hpp"

#include <fmt/format.h>

#include "support/sketch.hpp"

namespace magnetar::testing {

std::string WatchedProject::graph(std::string_view nodes) {
  return fmt::format(R"({{"format": "blueprint/1", {}}})", sketch(nodes));
}

void WatchedProject::write_graph(const std::string& name, std::string_view nodes) const {
  folder.write(name + ".bp.json", graph(nodes));
}

void WatchedProject::write_scene(std::string_view entities) const {
  folder.write("Main.scene.json",
               fmt::format(R"({{"format": "scene/1", "entities": {{{}}}}})", entities));
}

void WatchedProject::begin(Words arguments, const Environment& variables) {
  arguments.insert(arguments.begin(),
                   {"/bin/sh", "-c", R"(exec "$0" run --watch "$@" 2>&1)", MAGNETAR_COMMAND});
  game_.emplace(folder.path(), arguments, variables);
}

std::string WatchedProject::await(std::string_view part) try {
  while (true) {
    std::string line = game_->next_line();
    said += line + '\n';
    if (line.contains(part)) return line;
  }
} catch (const std::exception& error) {
  throw std::runtime_error(fmt::format("'{}' was awaited, but {}\n{}", part, error.what(), said));
}

int WatchedProject::await_number(std::string_view part) {
  const std::string line = await(part);
  return std::stoi(line.substr(line.find(part) + part.size()));
}

int WatchedProject::interrupt() {
  game_->interrupt();
  return finish();
}

int WatchedProject::finish() {
  const Finished finished = game_->finish();
  said += finished.out;
  return finished.status;
}

}  // namespace magnetar::testing
