#pragma once

#include "magnetar/node.hpp"

// A color is linear. Hex and HSV are of sRGB, so that they agree with any colour picker. A hue is
// a share of the colour wheel: red at 0, green at 1/3, blue at 2/3 and red again at 1.
namespace magnetar::nodes {

inline Color make_color(double r, double g, double b, double a) {
  return {static_cast<float>(r), static_cast<float>(g), static_cast<float>(b),
          static_cast<float>(a)};
}
MAGNETAR_DECLARE(data_node<make_color>("make_color", "A colour from its linear components.")
                     .inputs("r", "g", "b", "a = 1")
                     .category("Colours")
                     .effects(Effects::none));

inline void break_color(Color value, Out<double> r, Out<double> g, Out<double> b, Out<double> a) {
  r = value.r;
  g = value.g;
  b = value.b;
  a = value.a;
}
MAGNETAR_DECLARE(data_node<break_color>("break_color", "A colour's linear components.")
                     .inputs("value")
                     .outputs("r", "g", "b", "a")
                     .category("Colours")
                     .effects(Effects::none));

Color to_color(Any<"T"> value);
MAGNETAR_DECLARE(data_node<to_color>(
                     "to_color", "A vector's components as a colour, which is opaque for a vec3.")
                     .inputs("value")
                     .among("vec3", "vec4")
                     .category("Colours")
                     .effects(Effects::none));

inline Color with_alpha(Color color, double alpha) {
  return {color.r, color.g, color.b, static_cast<float>(alpha)};
}
MAGNETAR_DECLARE(data_node<with_alpha>("with_alpha", "The colour with another opacity.")
                     .inputs("color", "alpha = 1")
                     .category("Colours")
                     .effects(Effects::none));

Color color_from_srgb(double r, double g, double b, double a);
MAGNETAR_DECLARE(data_node<color_from_srgb>("color_from_srgb",
                                            "A colour from sRGB components, from 0 to 1.")
                     .inputs("r", "g", "b", "a = 1")
                     .category("Colours")
                     .effects(Effects::none));

void color_to_srgb(Color color, Out<double> r, Out<double> g, Out<double> b, Out<double> a);
MAGNETAR_DECLARE(data_node<color_to_srgb>("color_to_srgb", "A colour's sRGB components.")
                     .inputs("color")
                     .outputs("r", "g", "b", "a")
                     .category("Colours")
                     .effects(Effects::none));

Color color_from_hsv(double hue, double saturation, double value, double alpha);
MAGNETAR_DECLARE(
    data_node<color_from_hsv>("color_from_hsv",
                              "A colour as a picker gives it, all from 0 to 1. The hue goes round.")
        .inputs("hue", "saturation = 1", "value = 1", "alpha = 1")
        .category("Colours")
        .effects(Effects::none));

void color_to_hsv(Color color, Out<double> hue, Out<double> saturation, Out<double> value,
                  Out<double> alpha);
MAGNETAR_DECLARE(data_node<color_to_hsv>("color_to_hsv",
                                         "A colour as a picker shows it, all from 0 to 1.")
                     .inputs("color")
                     .outputs("hue", "saturation", "value", "alpha")
                     .category("Colours")
                     .effects(Effects::none));

Color color_from_hex(const String& text);
MAGNETAR_DECLARE(
    data_node<color_from_hex>("color_from_hex",
                              "Reads sRGB text such as #ff8000, #f80, or #ff800080 with alpha.")
        .inputs("text")
        .category("Colours")
        .effects(Effects::may_fail));

String color_to_hex(Color color);
MAGNETAR_DECLARE(
    data_node<color_to_hex>("color_to_hex",
                            "Writes sRGB text such as #ff8000, with alpha unless it is opaque.")
        .inputs("color")
        .category("Colours")
        .effects(Effects::none));

double luminance(Color color);
MAGNETAR_DECLARE(
    data_node<luminance>("luminance",
                         "How bright a colour is to the eye: 0 for black, and 1 for white.")
        .inputs("color")
        .category("Colours")
        .effects(Effects::none));

Color desaturate(Color color, double amount);
MAGNETAR_DECLARE(data_node<desaturate>("desaturate",
                                       "Fades a colour towards the grey that is as bright.")
                     .inputs("color", "amount = 1")
                     .category("Colours")
                     .effects(Effects::none));

Color blend_colors(Color under, Color over);
MAGNETAR_DECLARE(data_node<blend_colors>("blend_colors",
                                         "Paints one colour over another, by their alphas.")
                     .inputs("under", "over")
                     .category("Colours")
                     .effects(Effects::none));

Color lerp_hsv(Color from, Color to, double alpha);
MAGNETAR_DECLARE(data_node<lerp_hsv>("lerp_hsv",
                                     "Blends two colours the short way round the colour wheel.")
                     .inputs("from", "to", "alpha")
                     .category("Colours")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
