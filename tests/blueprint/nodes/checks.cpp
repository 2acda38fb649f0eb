#include "blueprint/nodes/checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <string>
#include <vector>

#include "support/sketch.hpp"

namespace magnetar::testing {
namespace {

constexpr std::string_view constants = R"(
  var nan float = "nan"
  var inf float = "inf"
  var most int = 9223372036854775807
  var least int = -9223372036854775808
  var none array<float>
  var zero vec3
  var x vec3 = [1, 0, 0]
  var y vec3 = [0, 1, 0]
  var z vec3 = [0, 0, 1]
)";

std::string lines_for(const Check& check, const std::string& id) {
  std::string lines = check.node.empty() ? "" : fmt::format("> {}: {}\n", id, check.node);
  for (const auto formula : check.formulas | std::views::split(std::string_view(" | "))) {
    lines += fmt::format("> print {}\n", std::string_view(formula));
  }
  for (auto at = lines.find("$it"); at != std::string::npos; at = lines.find("$it"))
    lines.replace(at + 1, 2, id);
  return lines;
}

bool starts_number(const char* text) { return *text == '-' || (*text >= '0' && *text <= '9'); }

bool agree_roughly(const char* got, const char* wanted) {
  while (*wanted != '\0') {
    if (starts_number(got) && starts_number(wanted)) {
      char* got_end = nullptr;
      char* wanted_end = nullptr;
      const double a = std::strtod(got, &got_end);
      const double b = std::strtod(wanted, &wanted_end);
      const bool is_near = a == b || std::abs(a - b) <= 1e-5 * std::max(1.0, std::abs(b));
      if (!is_near || got_end == got) return false;
      got = got_end;
      wanted = wanted_end;
    } else if (*got++ != *wanted++) {
      return false;
    }
  }
  return *got == '\0';
}

void expect_outcome(const Check& check, const std::string& got) {
  const std::string what = fmt::format("{} {}", check.node, check.formulas);
  const std::string rest(check.expected.substr(check.expected.empty() ? 0 : 1));
  if (check.expected.starts_with('!')) {
    EXPECT_THAT(got, ::testing::ContainsRegex("^Main.bp.json: error: ")) << what;
    EXPECT_THAT(got.substr(0, got.find('\n')), ::testing::EndsWith(": " + rest)) << what;
  } else if (check.expected.starts_with('~')) {
    EXPECT_TRUE(agree_roughly(got.c_str(), rest.c_str()))
        << what << " gave " << got << ", not " << rest;
  } else {
    EXPECT_EQ(got, check.expected) << what;
  }
}

}  // namespace

void expect_checks(Stage& stage, Checks checks, std::string_view variables) {
  std::string chain = "begin_play\n";
  // An error ends only its own activation, so a check that fails gets an event to itself.
  std::string events;
  for (int count = 0; const Check& check : checks) {
    const std::string id = fmt::format("check{}", count++);
    chain += "> print; value = \"next check\"\n";
    if (check.expected.starts_with('!')) {
      chain += fmt::format("> call:{}\n", id);
      events += fmt::format("event:{}\n{}", id, lines_for(check, id));
    } else {
      chain += lines_for(check, id);
    }
  }
  stage.blueprint("Main", sketch(fmt::format("{}{}\n{}{}", constants, variables, chain, events)));

  std::vector<std::vector<std::string>> said(1);
  const GameOptions usual = stage.options;
  stage.options.print = stage.options.log = [&](std::string_view line) {
    if (line == "next check") {
      said.emplace_back();
    } else {
      said.back().emplace_back(line);
    }
  };
  EXPECT_EQ(stage.play(), events.empty());
  stage.options = usual;
  ASSERT_THAT(said[0], ::testing::IsEmpty());
  ASSERT_EQ(said.size(), checks.size() + 1);
  for (std::size_t i = 1; const Check& check : checks)
    expect_outcome(check, fmt::to_string(fmt::join(said[i++], " | ")));
}

}  // namespace magnetar::testing
