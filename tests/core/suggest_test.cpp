#include "core/suggest.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace magnetar {
namespace {

std::string among(std::string_view name, const std::vector<std::string>& candidates) {
  return suggest(name, candidates, "none");
}

TEST(Suggest, AllowsEachKindOfEdit) {
  for (const char* name : {"rat", "rates", "rote", "rtae", "RATES", "ratè"}) {
    EXPECT_EQ(among(name, {"speed", "rate"}), "did you mean 'rate'?") << name;
  }
}

TEST(Suggest, SaysWhyNamesThatLookAlikeDiffer) {
  EXPECT_EQ(among("ДВЕРЬ", {"дверь"}), "did you mean 'дверь'? Letter case matters");
  EXPECT_EQ(among("e\u0301", {"é"}),
            "did you mean 'é'? The accents look alike, but are stored differently");
  EXPECT_EQ(among("a\\b", {"a/b"}), "did you mean 'a/b'?");
}

TEST(Suggest, AllowsLongerNamesMoreEdits) {
  EXPECT_EQ(among("a", {"b"}), "none");
  EXPECT_EQ(among("rose", {"rate"}), "none");
  EXPECT_EQ(among("dlta_tmie_", {"delta_time"}), "did you mean 'delta_time'?");
  EXPECT_EQ(among("a_rather_long_name", {"a_rather_long_name_too"}), "none");
}

TEST(Suggest, NeverOffersTheNameItself) {
  EXPECT_EQ(among("rate", {"rate"}), "none");
  EXPECT_EQ(among("", {"", "a"}), "none");
}

TEST(Suggest, PrefersTheNearestThenTheAlphabet) {
  EXPECT_EQ(among("speeds", {"seed", "speed"}), "did you mean 'speed'?");
  EXPECT_EQ(among("speeds", {"speed", "seed"}), "did you mean 'speed'?");
  EXPECT_EQ(among("cat", {"Hat", "bat"}), "did you mean 'bat'?");
  EXPECT_EQ(among("cat", {"bat", "Hat"}), "did you mean 'bat'?");
}

TEST(Suggest, CopesWithManyCandidatesAndLongNames) {
  const std::string stem(100, 'n');
  std::vector<std::string> candidates(100'000, stem);
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] += std::to_string(i);
  EXPECT_EQ(among(stem + "x54321", candidates), "did you mean '" + stem + "54321'?");

  const std::string huge(1'000'000, 'n');
  EXPECT_EQ(among("a" + huge + "bcd", {"w" + huge + "xyz"}), "none");
}

}  // namespace
}  // namespace magnetar
