#include "blueprint/nodes/colours.hpp"

#include <fmt/format.h>

#include "blueprint/nodes/checks.hpp"

namespace magnetar::testing {
namespace {

MAGNETAR_ON_EVERY_BACKEND(ColourNodes);

TEST_P(ColourNodes, ConvertAndBlend) {
  constexpr std::string_view variables = R"(
    var red color = [1, 0, 0]
    var blue color = [0, 0, 1]
    var white color = [1, 1, 1]
    var mist color = [0.5, 0.25, 0, 0.75])";
  const Checks checks = {
      {"make_color(1, 0.5, 0)", "(1, 0.5, 0, 1)"},
      {"break_color(mist).r", "0.5"},
      {"break_color(mist).g", "0.25"},
      {"break_color(mist).b", "0"},
      {"break_color(mist).a", "0.75"},
      {"to_color(y)", "(0, 1, 0, 1)"},
      {"to_color(to_vec4(0.5))", "(0.5, 0.5, 0.5, 0.5)"},
      {"with_alpha(red, 0.5)", "(1, 0, 0, 0.5)"},
      {"color_from_srgb(0.5, 1, 0.02, 0.5)", "~(0.214041, 1, 0.001548, 0.5)"},
      {"color_to_srgb(mist).r", "~0.735357"},
      {"color_to_srgb(mist).g", "~0.537099"},
      {"color_to_srgb(mist).b", "~0"},
      {"color_to_srgb(mist).a", "~0.75"},
      {"color_to_srgb(white).r", "1"},
      {"color_from_hsv(0)", "(1, 0, 0, 1)"},
      {"color_from_hsv(0.7, 0, 1, 0.5)", "(1, 1, 1, 0.5)"},
      {"color_to_hex(color_from_hsv(0.5))", "#00ffff"},
      {"color_to_hex(color_from_hsv(-1.0 / 3))", "#0000ff"},
      {"color_to_hex(color_from_hsv(210.0 / 360, 2.0 / 3, 0.6))", "#336699"},
      {"color_to_hsv(color_from_hex('#336699')).hue", "~0.583333"},
      {"color_to_hsv(color_from_hex('#336699')).saturation", "~0.666667"},
      {"color_to_hsv(color_from_hex('#336699')).value", "~0.6"},
      {"color_to_hsv(mist).alpha", "~0.75"},
      {"color_to_hsv(red + blue).hue", "~0.833333"},
      {"color_to_hsv(to_color(y)).hue", "~0.333333"},
      {"color_to_hsv(white).hue", "~0"},
      {"color_to_hsv(to_color(zero)).saturation", "~0"},
      {"color_from_hex('#FF8000')", "~(1, 0.215861, 0, 1)"},
      {"color_from_hex('f00')", "~(1, 0, 0, 1)"},
      {"color_from_hex('#00f3')", "~(0, 0, 1, 0.2)"},
      {"color_from_hex('00ff0033')", "~(0, 1, 0, 0.2)"},
      {"color_to_hex(mist)", "#bc8900bf"},
      {"color_to_hex(make_color(9, -1, nan))", "#ff0000"},
      {"color_from_hex('#12345')",
       "!'#12345' is not a colour: it needs 3, 4, 6 or 8 hex digits, as in #ff8000"},
      {"color_from_hex('-12')",
       "!'-12' is not a colour: it needs 3, 4, 6 or 8 hex digits, as in #ff8000"},
      {"color_from_hex('0x1234')",
       "!'0x1234' is not a colour: it needs 3, 4, 6 or 8 hex digits, as in #ff8000"},
      {"luminance(white)", "~1"},
      {"luminance(red)", "~0.2126"},
      {"desaturate(blue)", "~(0.0722, 0.0722, 0.0722, 1)"},
      {"desaturate(red, 0.5)", "~(0.6063, 0.1063, 0.1063, 1)"},
      {"blend_colors(red, with_alpha(blue, 0.25))", "(0.75, 0, 0.25, 1)"},
      {"blend_colors(with_alpha(red, 0), mist)", "(0.5, 0.25, 0, 0.75)"},
      {"blend_colors(red * 0, red * 0)", "(0, 0, 0, 0)"},
      {"lerp_hsv(red, blue, 0.5)", "~(1, 0, 1, 1)"},
      {"lerp_hsv(white, blue, 0.5)", "~(0.214041, 0.214041, 1, 1)"},
      {"lerp_hsv(red, mist, 1) == mist", "true"},
  };
  expect_checks(*this, checks, variables);
}

TEST(HexColours, SurviveBeingReadAndWritten) {
  for (int byte = 0; byte < 255; ++byte) {
    const std::string text = fmt::format("#{0:02x}{1:02x}{0:02x}{0:02x}", byte, 255 - byte);
    EXPECT_EQ(nodes::color_to_hex(nodes::color_from_hex(std::string_view(text))).view(), text);
  }
}

}  // namespace
}  // namespace magnetar::testing
