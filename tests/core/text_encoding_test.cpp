#include "core/text_encoding.hpp"

#include <gmock/gmock.h>

#include <bit>

namespace magnetar {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

std::string as_bytes(std::u16string_view units, std::endian order) {
  std::string bytes;
  for (const char16_t unit : units) {
    bytes += static_cast<char>(order == std::endian::big ? unit >> 8 : unit);
    bytes += static_cast<char>(order == std::endian::big ? unit : unit >> 8);
  }
  return bytes;
}

TEST(TextEncoding, DropsTheMarkAndUnifiesLineEnds) {
  EXPECT_EQ(decode_text("\uFEFFa\r\nb\rc\n\r\r\n\r"), "a\nb\nc\n\n\n\n");
  EXPECT_EQ(decode_text("\uFEFF"), "");
}

TEST(TextEncoding, ReadsUtf16OfEitherOrderWithOrWithoutAMark) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    EXPECT_EQ(decode_text(as_bytes(u"\uFEFF猫 é 😀\r\n", order)), "猫 é 😀\n");
    EXPECT_EQ(decode_text(as_bytes(u"// a//./b/ 😀", order)), "// a//./b/ 😀");
    EXPECT_EQ(decode_text(as_bytes(u"\uFEFF", order)), "");
  }
}

TEST(TextEncoding, RefusesBrokenUtf16AndUtf32) {
  for (const std::string& bytes :
       {"\xFF\xFE{\0}"s, "\xFF\xFE\0\xD8{\0"s, "\xFF\xFE{\0\0\xD8"s, "\xFF\xFE\0\xDC"s,
        "\xFF\xFE\0\0{\0\0\0"s, "\0\0\xFE\xFF\0\0\0{"s}) {
    const auto text = decode_text(bytes);
    ASSERT_FALSE(text) << ::testing::PrintToString(bytes);
    EXPECT_THAT(text.error(), HasSubstr("save it as UTF-8"));
  }
}

TEST(TextEncoding, SaysWhereUtf8IsInvalid) {
  EXPECT_EQ(decode_text("one\r\n猫 caf\xE9!").error(),
            "is not valid UTF-8 at line 2, column 6 (byte 0xE9); save it as UTF-8");
}

}  // namespace
}  // namespace magnetar
