#include "blueprint/nodes/failing_lines.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(ConversionNodes);

TEST_P(ConversionNodes, ReadAllOfATextOrFail) {
  expect_results(
      {
          {R"(parse_int(' +42\n'))", "42"},
          {"parse_int('0').success", "true"},
          {"parse_int('-9223372036854775808')", "-9223372036854775808"},
          {"parse_int('9223372036854775808').success", "false"},
          {"parse_int('12abc')", "0"},
          {"parse_int('1.0').success", "false"},
          {"parse_int('+-1').success", "false"},
          {"parse_int('').success", "false"},
          {"parse_int('-0xFf', 16)", "-255"},
          {"parse_int('0b1', 16)", "177"},
          {"parse_int('0b101', 2)", "5"},
          {"parse_int('0x', 16).success", "false"},
          {"parse_float(' -1.5e3 ')", "-1500"},
          {"parse_float('+.5')", "0.5"},
          {"parse_float('1,5').success", "false"},
          {"parse_float('--1').success", "false"},
          {"parse_float('nan').success", "false"},
          {"parse_float('1e999').success", "false"},
          {"parse_bool(' Yes ')", "true"},
          {"parse_bool('OFF')", "false"},
          {"parse_bool('OFF').success", "true"},
          {"parse_bool('maybe').success", "false"},
          {"parse_vector('(1, 2.5, -3)')", "(1, 2.5, -3)"},
          {"parse_vector('[1,2,3]').success", "true"},
          {"parse_vector('1, 2').success", "false"},
          {"parse_vector('1, x, 3')", "(0, 0, 0)"},
          {"parse_enum(' Angry ', Mood.Calm)", "Angry"},
          {"parse_enum('sleepy', Mood.Angry)", "Angry"},
          {"parse_enum('sleepy', Mood.Calm).success", "false"},
          {"parse_enum('sleepy', Mood.Calm, true)", "Sleepy"},
          {"enum_to_int(Mood.Angry)", "7"},
          {"int_to_enum(200, Mood.Calm)", "Sleepy"},
          {"int_to_enum(4, Mood.Angry)", "Angry"},
          {"int_to_enum(4, Mood.Calm).success", "false"},
          {"string_to_bytes('a€')", "[97, 226, 130, 172]"},
          {"bytes_to_string(string_to_bytes('a€'))", "a€"},
          {"bytes_to_string(string_to_bytes('')).success", "true"},
          {"bytes_to_string(overlong).success", "false"},
          {"bytes_to_string(surrogate).success", "false"},
          {"string_to_code_points('a😀')", "[97, 128512]"},
          {"code_points_to_string(string_to_code_points('a😀'))", "a😀"},
          {"code_points_to_string(surrogate).success", "false"},
          {"code_points_to_string(beyond).success", "false"},
      },
      R"("overlong": {"type": "array<int>", "default": [192, 128]},
         "surrogate": {"type": "array<int>", "default": [55361]},
         "beyond": {"type": "array<int>", "default": [4294967361]})");
}

TEST_P(ConversionNodes, GiveTheTypeThatIsAskedOfThem) {
  blueprint("Main", sketch(R"(
    var moods array<Mood>
    var offset vec2
    var bytes array<int>
    all: enum_values
    pair: parse_vector; text = "[1, 2]"
    hex: hex_decode; text = "fbff00"
    standard: base64_decode; text = "+/8A"
    url_safe: base64_decode; text = "-_8B"
    begin_play
    > set:moods; value < all
    > print moods
    > set:offset; value < pair
    > print offset
    > set:bytes; value < hex
    > print bytes
    > set:bytes; value < standard
    > print bytes
    > set:bytes; value < url_safe
    > print bytes)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed,
            "[Calm, Angry, Sleepy]\n(1, 2)\n[251, 255, 0]\n[251, 255, 0]\n[251, 255, 1]\n");
}

TEST_P(ConversionNodes, MayOverwriteTheVariableThatTheyRead) {
  blueprint("Main", sketch(R"(
    begin_play
    > call:peel; start = "a text that is too long to be short=rest=end"
    fn peel
    param start string
    local text string
    entry
    > set:text start
    > set:text string_split_once(text, '=').after
    > set:text string_drop_right(text, 4)
    > print text)"));
  EXPECT_TRUE(play()) << logged;
  EXPECT_EQ(printed, lines("rest"));
}

TEST_P(ConversionNodes, TellWhatKindOfTextItIs) {
  expect_results({
      {"is_blank('')", "true"},
      {R"(is_blank(' \u00a0\n'))", "true"},
      {"is_blank(' a')", "false"},
      {R"(is_letters('Zoe\u0308語'))", "true"},
      {"is_letters('a1')", "false"},
      {"is_letters('')", "false"},
      {"is_digits('007')", "true"},
      {"is_digits('-1')", "false"},
      {"is_digits('')", "false"},
      {"is_alphanumeric('é1٣')", "true"},
      {"is_alphanumeric('a b')", "false"},
      {"is_upper_case('É 1')", "true"},
      {"is_upper_case('1')", "false"},
      {"is_lower_case('é!')", "true"},
      {"is_lower_case('éA')", "false"},
      {"is_ascii('a~')", "true"},
      {"is_ascii('é')", "false"},
      {"is_integer('-12')", "true"},
      {"is_integer('1.5')", "false"},
      {"is_number('1.5e-3')", "true"},
      {"is_number('inf')", "false"},
      {"is_email('first.last+tag@mail.example.com')", "true"},
      {"is_email('a@example')", "false"},
      {"is_email('example.com')", "false"},
      {"is_email('@example.com')", "false"},
      {"is_email('a..b@example.com')", "false"},
      {"is_email('a b@example.com')", "false"},
      {"is_email('a@b@example.com')", "false"},
      {"is_email(concat(string_repeat('a', 65), '@example.com'))", "false"},
  });
}

}  // namespace
}  // namespace magnetar::testing
