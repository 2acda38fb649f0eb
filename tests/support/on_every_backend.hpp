#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "magnetar/game.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {

struct Mode {
  const char* name;
  Backend backend;
  bool optimise;
};

inline constexpr Mode every_mode[] = {{"vm_unoptimised", Backend::vm, false},
                                      {"vm", Backend::vm, true},
                                      {"native", Backend::native, true}};

// A folder of files, and what a game in it prints and logs. Graphs can use the standard nodes and
// those of support/nodes.
class Stage {
 public:
  explicit Stage(Mode mode);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  // Writes `name`.bp.json. `members` are those of its object, apart from "format".
  void blueprint(const std::string& name, std::string_view members) const;
  // Likewise, any other asset, such as ("Loot", "struct", ...).
  void asset(const std::string& name, std::string_view kind, std::string_view members) const;
  // Likewise, a scene. `entities` are the members of that object.
  void scene(std::string_view entities, const std::string& name = "Main") const;
  // Loads and starts Main.scene.json, or throws what was logged.
  std::unique_ptr<Game> start();
  // Null if it does not load.
  std::unique_ptr<Game> load(const std::string& file = "Main.bp.json");
  // Runs a game from start to finish. Gives whether it loaded and met no error.
  bool play(const std::string& file = "Main.bp.json", int ticks = 0);

  // Expects each formula to print its text. They make one game, so that native code is built once.
  // `variables` are the members of that object.
  using Results = std::vector<std::pair<std::string, std::string>>;
  void expect_results(const Results& results, std::string_view variables = {});

  TemporaryFolder folder;
  TemporaryFolder saves;
  GameOptions options;
  std::string printed;
  std::string logged;
};

class OnEveryBackend : public ::testing::TestWithParam<Mode>, public Stage {
 protected:
  OnEveryBackend() : Stage(GetParam()) {}
};

}  // namespace magnetar::testing

// Defines a fixture whose TEST_Ps run in every mode.
#define MAGNETAR_ON_EVERY_BACKEND(suite)                                                  \
  class suite : public ::magnetar::testing::OnEveryBackend {};                            \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::ValuesIn(::magnetar::testing::every_mode), \
                           [](const auto& test) { return test.param.name; })
