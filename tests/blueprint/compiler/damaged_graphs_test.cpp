// Damages the blueprints of tests/cases at random. Each must then be refused with a diagnostic, or
// run alike with and without the optimiser.

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/files.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "support/on_every_backend.hpp"
#include "support/paths.hpp"

namespace magnetar::testing {
namespace {

namespace fs = std::filesystem;

std::vector<json::Value> sound_blueprints() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(MAGNETAR_SOURCE_FOLDER "/tests/cases")) {
    if (fs::exists(entry.path() / "Main.bp.json")) files.push_back(entry.path() / "Main.bp.json");
  }
  std::ranges::sort(files);
  std::vector<json::Value> documents;
  for (const fs::path& file : files) {
    Diagnostics ignored;
    if (auto document = json::parse(read_text(file).value_or(""), "", ignored)) {
      documents.push_back(std::move(*document));
    }
  }
  return documents;
}

void gather(json::Value& value, std::vector<json::Value*>& all) {
  all.push_back(&value);
  for (json::Value& item : value.items) gather(item, all);
}

json::Value& any_part(json::Value& document, std::mt19937& random) {
  std::vector<json::Value*> all;
  gather(document, all);
  return *all[random() % all.size()];
}

void damage(json::Value& document, json::Value other_document, std::mt19937& random) {
  json::Value& part = any_part(document, random);
  json::Value donor = any_part(random() % 4 == 0 ? other_document : document, random);
  switch (random() % 6) {
    case 0:
      if (part.items.empty()) return;
      part.items.erase(part.items.begin() + std::ssize(part.items) / 2);
      return;
    case 1: part.key = donor.key; return;
    case 2: donor = json::Value::string(donor.key); break;
    default:
      // One of the same name is more often accepted, and so reaches the later stages.
      for (int tries = 0; tries < 50 && donor.key != part.key; ++tries) {
        donor = any_part(document, random);
      }
  }
  donor.key = part.key;
  part = std::move(donor);
}

TEST(DamagedGraphs, AreRefusedOrRunAlikeWhetherOptimisedOrNot) {
  const std::vector<json::Value> sound = sound_blueprints();
  // The seed is fixed, unless --gtest_shuffle asks for others.
  std::mt19937 random(::testing::UnitTest::GetInstance()->random_seed() * GTEST_FLAG_GET(shuffle));
  int refused = 0;
  constexpr int rounds = 600;
  for (int round = 0; round < rounds; ++round) {
    json::Value document = sound[random() % sound.size()];
    for (auto left = 1 + random() % 3; left > 0; --left) {
      damage(document, sound[random() % sound.size()], random);
    }
    const std::string text = json::write_line(document);
    Stage plain({"", Backend::vm, false});
    Stage optimised({"", Backend::vm, true});
    for (Stage* stage : {&plain, &optimised}) {
      stage->options.step_budget = 16;
      stage->folder.write("Main.bp.json", text);
      stage->folder.write(".magnetar", "No cache, which would take most of the time.");
      const bool succeeded = stage->play("Main.bp.json", 2);
      ASSERT_EQ(succeeded, !stage->logged.contains("error: ")) << stage->logged << text;
      refused += succeeded ? 0 : 1;
    }
    ASSERT_THAT(optimised.logged, ::testing::Not(::testing::HasSubstr("bug in Magnetar"))) << text;
    ASSERT_EQ(optimised.logged, plain.logged) << text;
    ASSERT_EQ(optimised.printed, plain.printed) << text;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, 2 * rounds);
}

}  // namespace
}  // namespace magnetar::testing
