#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <functional>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

#include "host/session/session.hpp"
#include "support/on_every_backend.hpp"
#include "support/sketch.hpp"

namespace magnetar::testing {

// A stage whose game is a session in this process. Its files are written as usual, and `reload`
// then sends those that have changed.
class LiveStage : public Stage {
 public:
  explicit LiveStage(Mode mode = every_mode[1]) : Stage(mode) {}

  void graph(const std::string& name, std::string_view lines) const {
    blueprint(name, sketch(lines));
  }
  // Loads the game, or throws what was wrong.
  void open(const std::string& file = "Main.scene.json");
  // Gives whether the edit was taken. In a native mode, it then waits until that code runs.
  bool reload();
  void step(std::int64_t ticks);
  void await_native() const;

  void obey(live::Order order) const { session->obey(std::move(order)); }
  [[nodiscard]] Entity entity(std::string_view name) const;
  // As JSON.
  std::string property(std::string_view entity, std::string_view component, std::string_view name);
  void set(std::string_view name, std::string component, std::string field,
           std::string value) const {
    obey(live::SetProperty{entity(name), std::move(component), std::move(field), std::move(value)});
  }
  void erase(const std::string& file) const { std::filesystem::remove(folder.path() / file); }
  std::string tier_of(std::string_view component) const;
  std::string take_printed() { return std::exchange(printed, {}); }

  template <class Report>
  [[nodiscard]] const Report& last() const {
    for (const live::Report& report : reports | std::views::reverse) {
      if (const Report* found = std::get_if<Report>(&report)) return *found;
    }
    throw std::runtime_error("there has been no such report");
  }

  std::deque<live::Report> reports;  // but for what is printed and logged
  std::string noted;                 // by the last edit
  // Is asked for each order while the debugger stands still.
  std::function<live::Order()> at_stop = [] { return live::Resume{}; };
  std::unique_ptr<host::Session> session;

 private:
  std::vector<live::Document> changed_documents();

  std::map<std::string, std::string> sent_;
};

class OnEveryLiveBackend : public ::testing::TestWithParam<Mode>, public LiveStage {
 protected:
  OnEveryLiveBackend() : LiveStage(GetParam()) {}
};

}  // namespace magnetar::testing

#define MAGNETAR_ON_EVERY_LIVE_BACKEND(suite)                                             \
  class suite : public ::magnetar::testing::OnEveryLiveBackend {};                        \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::ValuesIn(::magnetar::testing::every_mode), \
                           [](const auto& test) { return test.param.name; })
