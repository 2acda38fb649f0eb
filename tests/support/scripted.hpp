#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/on_every_backend.hpp"
#include "support/script.hpp"

namespace magnetar::testing {

// A fixture whose one entity, "it", has a Tank, a Cart and the blueprint Main.
class Scripted : public OnEveryBackend {
 public:
  // `variables` and `functions` are the members of those objects.
  void write_main(const std::string& variables = "", const std::string& functions = "") const {
    blueprint("Main", "\"variables\": {" + variables + "}, \"functions\": {" + functions + "}, " +
                          script.text());
    folder.write("Main.scene.json", R"({"format": "scene/1", "entities": {
        "it": {"components": {"Tank": {}, "Cart": {}, "Main": {}}}}})");
  }
  bool play_main(const std::string& variables = "", const std::string& functions = "") {
    write_main(variables, functions);
    return play("Main.scene.json");
  }

  Script script;
};

}  // namespace magnetar::testing

#define MAGNETAR_SCRIPTED_ON_EVERY_BACKEND(suite)                                         \
  class suite : public ::magnetar::testing::Scripted {};                                  \
  INSTANTIATE_TEST_SUITE_P(, suite, ::testing::ValuesIn(::magnetar::testing::every_mode), \
                           [](const auto& test) { return test.param.name; })
