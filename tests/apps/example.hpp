#pragma once

#include <gtest/gtest.h>

#include "apps/command.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {

// A copy of a project of examples/.
class Example : public ::testing::Test {
 public:
  explicit Example(const char* name) {
    namespace fs = std::filesystem;
    for (const auto& entry :
         fs::directory_iterator(fs::path(MAGNETAR_SOURCE_FOLDER) / "examples" / name)) {
      const fs::path file = entry.path().filename();
      if (file == ".magnetar") continue;
      fs::copy(entry.path(), folder.path() / file, fs::copy_options::recursive);
    }
  }

  // What it prints, which ends with the world's hash.
  [[nodiscard]] std::string play(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"run", ".", "--headless", "--print-hash"});
    const Finished run = run_magnetar(folder.path(), flags);
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    return run.out;
  }

  TemporaryFolder folder;
};

}  // namespace magnetar::testing
