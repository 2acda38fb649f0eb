#include "core/utf8.hpp"

#include <gtest/gtest.h>

namespace magnetar::utf8 {
namespace {

TEST(Utf8, EncodesAsTheCompilerDoes) {
  std::string text;
  for (const char32_t code : std::u32string_view(U"aé猫😀")) append(text, code);
  EXPECT_EQ(text, "aé猫😀");
  EXPECT_EQ(count_characters(text), 4U);
}

TEST(Utf8, EveryCharacterReadsBack) {
  for (char32_t code = 0; code <= 0x10FFFF; ++code) {
    if (is_surrogate(code)) continue;
    std::string text;
    append(text, code);
    const Character character = first_character(text);
    ASSERT_TRUE(character.valid && character.code == code && character.size == text.size()) << text;
  }
}

TEST(Utf8, FindsIllFormedSequences) {
  for (const char* bad : {"\x80", "\xC3", "\xC3(", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80",
                          "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80", "\xFF"}) {
    EXPECT_EQ(find_invalid(std::string("é") + bad), 2U) << ::testing::PrintToString(bad);
  }
  EXPECT_EQ(find_invalid("aé猫😀\uFFFD"), std::nullopt);
}

TEST(Utf8, DescribesWhatWouldNotShowByNumber) {
  EXPECT_EQ(describe(U'猫'), "'猫'");
  EXPECT_EQ(describe(U'\''), "\"'\"");
  EXPECT_EQ(describe(U'\u00A0'), "U+00A0");
}

}  // namespace
}  // namespace magnetar::utf8
