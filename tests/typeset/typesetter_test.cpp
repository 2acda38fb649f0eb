#include "typeset/typesetter.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "core/files.hpp"
#include "support/allocation_count.hpp"
#include "support/seeded.hpp"
#include "typeset/bidi.hpp"
#include "typeset/built_in_fonts.hpp"
#include "typeset/line_breaks.hpp"

namespace magnetar::typeset {
namespace {

using Quads = std::vector<Quad>;
using ::testing::ElementsAre;

class Typesetting : public ::testing::Test {
 public:
  frame::Widget& write(std::string_view text, float size = 100) {
    frame.letters = text;
    frame.widgets = {{.is_text = true,
                      .corner = {100, 100},
                      .size = {600, 400},
                      .text = {.length = static_cast<std::uint32_t>(text.size()),
                               .font = frame.resources.fonts.empty() ? frame::none : 0,
                               .size = size}}};
    return frame.widgets[0];
  }
  const Quads& set(float scale = 1) {
    page = &typesetter.set(frame, scale, 1);
    return page->foreground;
  }
  Quads quads_of(std::string_view text, float size = 100) {
    write(text, size);
    return set();
  }
  void use_font(std::string bytes) {
    frame.resources.fonts = {std::make_shared<frame::Font>("font", std::move(bytes))};
  }
  void use_font_file(const char* name) {
    use_font(read_bytes(std::filesystem::path(MAGNETAR_FONT_FOLDER) / name).value());
  }

  [[nodiscard]] std::vector<std::uint8_t> pixels_of(const Quad& quad) const {
    const Atlas& atlas = page->atlas;
    const auto at = [](float share, std::uint32_t side) {
      return static_cast<std::size_t>(std::lround(share * static_cast<float>(side)));
    };
    std::vector<std::uint8_t> pixels;
    for (std::size_t y = at(quad.uv.y, atlas.height); y < at(quad.uv.w, atlas.height); ++y) {
      const std::size_t left = at(quad.uv.x, atlas.width);
      pixels.append_range(
          atlas.pixels.subspan(y * atlas.width + left, at(quad.uv.z, atlas.width) - left));
    }
    return pixels;
  }
  std::vector<std::uint8_t> picture_of(std::string_view glyph, float size = 100) {
    return pixels_of(quads_of(glyph, size).at(0));
  }
  static float bottom(const Quad& quad) { return quad.corner.y + quad.size.y; }
  static float right(const Quad& quad) { return quad.corner.x + quad.size.x; }

  frame::Frame frame;
  Typesetter typesetter;
  const Typesetter::Page* page = nullptr;
};

TEST_F(Typesetting, BoxesGoToWholePixelsAndNeedNoAtlas) {
  frame.widgets = {{.corner = {10.2F, 20}, .size = {30, 0.1F}},
                   {.layer = frame::Widget::Layer::background,
                    .size = {40, 20},
                    .border = 2,
                    .corner_radius = 99,
                    .texture = 7},
                   {.corner = {1280, 0}, .size = {5, 5}}};
  ASSERT_EQ(set(1.5).size(), 1);
  EXPECT_EQ(page->foreground[0].corner, (Vec2{15, 30}));
  EXPECT_EQ(page->foreground[0].size, (Vec2{45, 1}));
  EXPECT_EQ(page->background.at(0).border, 3);
  EXPECT_EQ(page->background[0].corner_radius, 15);
  EXPECT_EQ(page->background[0].texture, frame::none);
  EXPECT_EQ(page->atlas.width, 0);
}

TEST_F(Typesetting, AnAnchoredWidgetIsWhereTheCameraSeesItAtTheMoment) {
  frame.camera.height = 7.2F;  // so a metre is 100 units
  frame.widgets = {
      {.is_anchored = true, .anchor = {{0, 1, -5}, {4, 1, -5}}, .corner = {-5, 0}, .size = {9, 9}},
      {.is_anchored = true, .anchor = {{0, 0, 5}, {0, 0, 5}}, .size = {9, 9}}};
  const Quads& quads = typesetter.set(frame, 2, 0.25).foreground;
  ASSERT_EQ(quads.size(), 1);
  EXPECT_EQ(quads[0].corner, (Vec2{2 * 735, 2 * 260}));
}

// Ubuntu's tables give, in thousandths of an em, an ascent of 932 and capitals of 693.
TEST_F(Typesetting, ALetterIsUprightAndOfTheFontsHeightAtTheSizeSeen) {
  const Quad ell = quads_of("L").at(0);
  EXPECT_EQ(ell.texture, glyphs);
  EXPECT_EQ(bottom(ell), 193);
  EXPECT_NEAR(ell.size.y, 69.3, 1.5);
  const std::vector<std::uint8_t> pixels = pixels_of(ell);
  const auto width = static_cast<std::size_t>(ell.size.x);
  ASSERT_EQ(pixels.size(), width * static_cast<std::size_t>(ell.size.y));
  EXPECT_EQ(pixels[3 * width + 3], 255);
  EXPECT_EQ(pixels[4 * width - 3], 0);
  EXPECT_EQ(pixels[pixels.size() - 3 * width - 3], 255);

  const Quad doubled = set(2).at(0);
  EXPECT_NEAR(doubled.size.y, 138.6, 1.5);
  EXPECT_EQ(pixels_of(doubled).size(), doubled.size.x * doubled.size.y);
}

TEST_F(Typesetting, PairsAreKernedLigaturesJoinedAndMarksCombined) {
  const auto step = [&](const char* pair) { return quads_of(pair).at(1).corner.x; };
  EXPECT_LT(step("AV") - quads_of("V")[0].corner.x, step("AH") - quads_of("H")[0].corner.x - 3);
  EXPECT_EQ(quads_of("fi").size(), 1);
  EXPECT_EQ(quads_of("f\u200Ci").size(), 2);
  EXPECT_EQ(picture_of("e\u0301"), picture_of("\u00E9"));
}

TEST_F(Typesetting, LinesAreBrokenWrappedAndAligned) {
  const Quads lines = quads_of("H\r\nH\n\nH");
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[1].corner, (Vec2{lines[0].corner.x, lines[0].corner.y + 120}));
  EXPECT_EQ(lines[2].corner.y, lines[0].corner.y + 360);

  // An H is about 0.7 em wide, so two of these words fit in 600.
  frame::Widget& text = write("HHH HHH HHHH");
  EXPECT_GT(right(set().back()), 700);
  text.text.wraps = true;
  for (const float scale : {0.37F, 1.0F}) {
    const Quads& wrapped = set(scale);
    EXPECT_EQ(bottom(wrapped.at(5)), bottom(wrapped[0]));
    EXPECT_NEAR(bottom(wrapped.at(6)), bottom(wrapped[0]) + 120 * scale, 1);
  }
  text.text.alignment = {0.5, 0.5};
  const Quads centred = set();
  EXPECT_NEAR(centred[0].corner.x + right(centred[5]), 800, 2);
  EXPECT_NEAR(centred[6].corner.x + right(centred[9]), 800, 2);
  EXPECT_NEAR((centred[0].corner.y + bottom(centred[9])) / 2, 300, 4);
  text.text.alignment = {1, 1};
  EXPECT_NEAR(right(set()[5]), 692, 3);
  EXPECT_NEAR(bottom(set()[9]), 500 - 18.9, 1);
}

TEST_F(Typesetting, OutlinesLieUnderAllTheLettersAndBoldIsHeavier) {
  frame::Widget& text = write("HH");
  text.text.outline = 4;
  text.border_color = {1, 0, 0, 1};
  const Quads quads = set();
  ASSERT_EQ(quads.size(), 4);
  EXPECT_EQ(quads[1].color, text.border_color);
  EXPECT_EQ(quads[2].color, text.color);
  EXPECT_EQ(quads[0].corner, (Vec2{quads[2].corner.x - 4, quads[2].corner.y - 4}));
  EXPECT_EQ(quads[0].size, (Vec2{quads[2].size.x + 8, quads[2].size.y + 8}));

  for (int round = 0; round < 2; ++round) {
    const auto regular = std::ranges::count(picture_of("H"), 255);
    frame.widgets[0].text.is_bold = true;
    EXPECT_GT(std::ranges::count(pixels_of(set().at(0)), 255), regular * 5 / 4);
    use_font_file("DejaVuSans.ttf");
  }
}

TEST_F(Typesetting, WhatAFontLacksComesFromTheBuiltInOneOrIsABox) {
  const auto own = picture_of("a");
  const auto cyrillic = picture_of("Ж");
  const auto missing = picture_of("\u4E2D");
  EXPECT_GT(std::ranges::count(missing, 255), 200);
  use_font_file("Inconsolata-Regular.ttf");
  EXPECT_NE(picture_of("a"), own);
  EXPECT_EQ(picture_of("Ж"), cyrillic);
  EXPECT_EQ(picture_of("\u4E2D"), missing);
  use_font("not a font");
  EXPECT_EQ(picture_of("a"), own);

  const std::weak_ptr<const frame::Font> font = frame.resources.fonts[0];
  frame.clear();
  set();
  EXPECT_TRUE(font.expired());
}

TEST_F(Typesetting, HebrewRunsLeftwardsAndArabicLettersJoin) {
  use_font_file("DejaVuSans.ttf");
  const auto alef = picture_of("\u05D0");
  const auto opening = picture_of("(");
  const Quads mixed = quads_of("a \u05D0\u05D1 c");
  ASSERT_EQ(mixed.size(), 4);
  EXPECT_EQ(pixels_of(mixed[2]), alef);
  EXPECT_LT(mixed[1].corner.x, mixed[2].corner.x);
  EXPECT_EQ(picture_of("\u05D0(\u05D1)"), opening);  // the closing one, mirrored
  // Two behs are its initial and final forms, which have code points of their own.
  const Quads joined = quads_of("\u0628\u0628");
  EXPECT_EQ(pixels_of(joined.at(0)), picture_of("\uFE90"));
  EXPECT_EQ(pixels_of(joined.at(1)), picture_of("\uFE91"));
}

TEST_F(Typesetting, ASteadyFrameAllocatesNothingAndLeavesTheAtlasAlone) {
  frame::Widget& text = write("A text that is longer than a short string holds", 20);
  text.text.wraps = true;
  text.text.outline = 1;
  set();
  const std::uint64_t version = page->atlas.version;
  const std::size_t before = testing::allocation_count();
  for (int count = 0; count < 10; ++count) {
    text.corner.x += 0.3F;
    set();
  }
  EXPECT_EQ(testing::allocation_count(), before);
  EXPECT_EQ(page->atlas.version, version);
}

TEST_F(Typesetting, TheAtlasIsRecycledAndGrowsWithoutLosingAGlyph) {
  const auto letter = picture_of("R", 60);
  const std::uint32_t first_side = page->atlas.width;
  for (int size = 20; size < 120; ++size) quads_of("abcde", static_cast<float>(size));
  EXPECT_EQ(page->atlas.width, first_side);
  EXPECT_EQ(picture_of("R", 60), letter);

  frame::Widget text = write("RGBW", 60);
  for (int i = 0; i < 40; ++i) {
    text.text.size += 3;
    frame.widgets.push_back(text);
  }
  ASSERT_EQ(set().size(), 41 * 4);
  EXPECT_GT(page->atlas.width, first_side);
  EXPECT_EQ(pixels_of(page->foreground[0]), letter);
}

TEST_F(Typesetting, NonsenseGivesOnlyFiniteQuadsWithinTheAtlas) {
  const auto check = [&] {
    for (const Quad& quad : set()) {
      ASSERT_TRUE(std::isfinite(quad.corner.x + quad.corner.y + quad.size.x + quad.size.y));
      ASSERT_TRUE(quad.uv.x >= 0 && quad.uv.y >= 0 && quad.uv.z <= 1 && quad.uv.w <= 1);
    }
  };
  EXPECT_EQ(quads_of("a\xFF\xC3z").size(), 4);
  EXPECT_NEAR(quads_of("H", 700).at(0).size.y, 700 * 0.693, 3);
  EXPECT_LT(quads_of(std::string(1 << 20, 'x'), 20).size(), 200);

  using Limits = std::numeric_limits<float>;
  for (const float odd :
       {0.0F, -1.0F, 1e-30F, 1e6F, 3e38F, Limits::infinity(), Limits::quiet_NaN()}) {
    for (std::size_t field = 0; field < 6; ++field) {
      frame::Widget& text = write("odd one", 30);
      text.text.wraps = true;
      *std::array{&text.text.size, &text.text.outline, &text.text.alignment.x,
                  &text.size.x,    &text.corner.y,     &text.text.alignment.y}[field] = odd;
      check();
    }
  }
  write("short").text.start = 99;
  EXPECT_TRUE(set().empty());

  auto random = testing::seeded(6);
  for (int round = 0; round < 60; ++round) {
    std::string font(built_in_font(false));
    for (int i = 0; i < 300; ++i) font[random() % font.size()] = static_cast<char>(random());
    if (round % 4 == 0) font.resize(random() % font.size());
    use_font(std::move(font));
    std::string text = "Waffles (\u05D0\u0301 12) \u0628\u0628 \u4E2D";
    for (int i = 0; i < 20; ++i) text += static_cast<char>(random());
    write(text, 30).text.wraps = true;
    frame.widgets[0].text.outline = 2;
    check();
  }
}

// Capitals stand for Hebrew letters, as in the standard's examples.
std::string as_seen(std::string_view text) {
  std::u32string letters;
  for (const char letter : text) {
    const auto code = static_cast<char32_t>(letter);
    letters += letter >= 'A' && letter <= 'Z' ? U'\u05D0' + (code - U'A') : code;
  }
  std::string seen;
  for (const std::size_t i : visual_order(bidi_levels(letters))) seen += text[i];
  return seen;
}

TEST(Bidi, RunsNumbersAndBracketsAreOrdered) {
  EXPECT_EQ(as_seen("go LEFT NOW, please"), "go WON TFEL, please");
  EXPECT_EQ(as_seen("GO left now, PLEASE!"), "!ESAELP ,left now OG");
  EXPECT_EQ(as_seen("PAY 1,234.5% NOW"), "WON 1,234.5% YAP");
  EXPECT_EQ(as_seen("pay ME 12 34"), "pay 34 12 EM");
  // Mirroring the brackets is left to the shaper.
  EXPECT_EQ(as_seen("AB cd(ef)"), "cd(ef) BA");
  EXPECT_EQ(as_seen("ab CD(EF) g"), "ab )FE(DC g");
  EXPECT_EQ(as_seen(""), "");
}

std::vector<std::u32string> broken(std::u32string_view text, float width) {
  std::vector<std::u32string> lines;
  for (const Stretch line : break_lines(text, std::vector<float>(text.size(), 1), width)) {
    lines.emplace_back(text.substr(line.start, line.end - line.start));
  }
  return lines;
}

TEST(LineBreaks, ComeBetweenWordsAndWithinOneOnlyIfTheyMust) {
  EXPECT_THAT(broken(U"one two   three", 7), ElementsAre(U"one two", U"three"));
  EXPECT_THAT(broken(U"a well-made -5", 8), ElementsAre(U"a well-", U"made -5"));
  EXPECT_THAT(broken(U"a 10\u00A0km", 6), ElementsAre(U"a", U"10\u00A0km"));
  EXPECT_THAT(broken(U"a abcdefg", 3), ElementsAre(U"a", U"abc", U"def", U"g"));
  EXPECT_THAT(broken(U"e\u0301x", 0), ElementsAre(U"e\u0301", U"x"));
  EXPECT_THAT(broken(U"一二三。四", 3), ElementsAre(U"一二", U"三。四"));
  EXPECT_THAT(broken(U"", 3), ElementsAre(U""));
}

}  // namespace
}  // namespace magnetar::typeset
