#include <gmock/gmock.h>

#include <cctype>
#include <set>

#include "core/files.hpp"
#include "host/node_reference.hpp"
#include "host/project.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/audio.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/physics.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/ui.hpp"
#include "magnetar/libraries/visuals.hpp"
#include "support/paths.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;

class EveryNode : public ::testing::Test {
 public:
  EveryNode() {
    host::fill_catalogue(
        catalogue,
        std::vector{libraries::standard(), libraries::input(), libraries::physics(),
                    libraries::audio(), libraries::assets(), libraries::visuals(), libraries::ui()},
        diagnostics);
  }

  Diagnostics diagnostics;
  Catalogue catalogue;
};

TEST_F(EveryNode, IsSoundAndHasADocLine) {
  EXPECT_EQ(diagnostics.text(), "");
  for (const NodeInfo& node : catalogue.nodes()) {
    EXPECT_THAT(node.doc, ::testing::EndsWith(".")) << node.name;
    EXPECT_THAT(node.category, ::testing::MatchesRegex("[A-Z].*")) << node.name;
  }
}

TEST_F(EveryNode, IsNamedInATestThatRunsOnEveryBackEnd) {
  std::set<std::string> words;
  for (const char* folder : {"behaviour", "blueprint/nodes", "cases", "engine", "audio", "input",
                             "physics", "query", "assets", "visuals", "ui"}) {
    for (const auto& file :
         fs::recursive_directory_iterator(fs::path(MAGNETAR_SOURCE_FOLDER) / "tests" / folder)) {
      std::string word;
      for (const char letter : read_bytes(file.path()).value_or("")) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
          word += letter;
        } else {
          words.insert(std::exchange(word, {}));
        }
      }
    }
  }
  for (const NodeInfo& node : catalogue.nodes()) {
    EXPECT_TRUE(words.contains(node.name.substr(node.name.rfind('.') + 1))) << node.name;
  }
}

TEST_F(EveryNode, IsInTheReference) {
  const auto page = read_bytes(fs::path(MAGNETAR_SOURCE_FOLDER) / "docs" / "nodes.md");
  EXPECT_TRUE(page == host::node_reference(catalogue)) << "run ./dev reference";
}

}  // namespace
}  // namespace magnetar::testing
