// Each folder of tests/cases holds a few files, and what `magnetar run` must make of them.

#include <gmock/gmock.h>

#include <algorithm>
#include <tuple>

#include "apps/command.hpp"
#include "core/files.hpp"
#include "json/read.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;

fs::path cases_folder() { return fs::path(MAGNETAR_SOURCE_FOLDER) / "tests/cases"; }

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(cases_folder())) {
    if (entry.is_directory()) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

class Cases : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(Cases, GiveWhatIsExpected) {
  const auto& [name, backend] = GetParam();
  const TemporaryFolder copy;
  fs::copy(cases_folder() / name, copy.path());
  Diagnostics diagnostics;
  const json::Value expected =
      json::parse(read_text(copy.path() / "expected.json").value_or(""), name, diagnostics)
          .value_or(json::Value());
  ASSERT_EQ(diagnostics.text(), "");

  std::vector<std::string> arguments{"run", expected.find("run")->text, "--headless", "--backend",
                                     backend};
  for (const json::Value& word : expected.find("args")->items) arguments.push_back(word.text);
  const Finished run = run_magnetar(copy.path(), arguments);
  EXPECT_EQ(run.status, expected.find("status")->to_integer()) << run.err;
  EXPECT_EQ(run.out, expected.find("stdout")->text);
  for (const json::Value& named : expected.find("stderr_names")->items) {
    EXPECT_THAT(run.err, ::testing::HasSubstr(named.text));
  }
}

std::string name_of_test(const ::testing::TestParamInfo<Cases::ParamType>& test) {
  std::string name = std::get<0>(test.param) + "_" + std::get<1>(test.param);
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(, Cases,
                         ::testing::Combine(::testing::ValuesIn(case_names()),
                                            ::testing::Values("vm", "native")),
                         name_of_test);

}  // namespace
}  // namespace magnetar::testing
