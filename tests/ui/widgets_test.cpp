#include <cmath>

#include "assets/assets.hpp"
#include "support/allocation_count.hpp"
#include "ui/bar.hpp"
#include "ui/image.hpp"
#include "ui/screen.hpp"
#include "ui/text.hpp"
#include "ui/widget.hpp"
#include "visuals/visibility.hpp"

namespace magnetar::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Widgets : public OnScreen {};

TEST_F(Widgets, ALoneTextShowsInTheMiddleOfTheProjectsScreen) {
  folder.write("magnetar.toml", "[window]\nwidth = 800\nheight = 600\n");
  scene(R"("title": {"components": {"Text": {}}})");
  begin();
  EXPECT_THAT(outline(), ElementsAre("Text 280,272 240x56"));
  const frame::Widget& text = frame.widgets[0];
  EXPECT_EQ(text.text.alignment, (Vec2{0.5, 0.5}));
  EXPECT_EQ(text.text.font, frame::none);
  EXPECT_EQ(text.color, (Color{1, 1, 1, 1}));
}

TEST_F(Widgets, EachAnchorPutsItsPointOnTheParents) {
  scene(
      R"("panel": {"components": {"Widget": {"anchor": "TopLeft", "offset": [100, 200], "size": [400, 300]}},
    "children": {"group": {"children": {
      "a": {"components": {"Widget": {"offset": [1, 2], "size": [40, 20]}, "Text": {"text": "a"}}}}}}})");
  begin();
  const Vec2 corners[] = {{101, 202}, {281, 202}, {461, 202}, {101, 342}, {281, 342},
                          {461, 342}, {101, 482}, {281, 482}, {461, 482}};
  const Vec2 alignments[] = {{0, 0},   {0.5, 0}, {1, 0},   {0, 0.5}, {0.5, 0.5},
                             {1, 0.5}, {0, 1},   {0.5, 1}, {1, 1}};
  for (std::size_t i = 0; i < 9; ++i) {
    change<ui::Widget>("panel/group/a").anchor = static_cast<ui::WidgetAnchor>(i);
    tick();
    EXPECT_EQ(publish().at(0).corner, corners[i]) << i;
    EXPECT_EQ(publish().at(0).text.alignment, alignments[i]) << i;
  }
  change<ui::Widget>("panel/group/a").anchor = ui::WidgetAnchor::stretch;
  change<ui::Text>("panel/group/a").alignment = ui::TextAlignment::top_right;
  tick();
  EXPECT_THAT(outline(), ElementsAre("a 101,202 398x296"));
  EXPECT_EQ(frame.widgets[0].text.alignment, (Vec2{1, 0}));
}

TEST_F(Widgets, ChildrenInheritAndStayWithTheirParentInTheOrder) {
  scene(R"(
    "top": {"components": {"Widget": {"order": 1}, "Text": {"text": "top"}}},
    "menu": {"components": {"Widget": {"opacity": 0.5, "in_background": true}, "Text": {"text": "menu"}},
      "children": {
        "late": {"components": {"Widget": {"order": 9, "opacity": 0.5}, "Text": {"text": "late"}}},
        "early": {"components": {"Text": {"text": "early"}}}}},
    "next": {"components": {"Text": {"text": "next"}}})");
  begin();
  const auto texts = [&] {
    tick();
    std::string all;
    for (const frame::Widget& widget : publish()) {
      all += fmt::format("{}:{}{} ", text_of(widget), widget.color.a,
                         widget.layer == frame::Widget::Layer::background ? "b" : "");
    }
    return all;
  };
  EXPECT_EQ(texts(), "menu:0.5b early:0.5b late:0.25b next:1 top:1 ");
  change<ui::Widget>("menu").visible = false;
  EXPECT_EQ(texts(), "next:1 top:1 ");
  world().set_parent(world().find("menu/early"), Entity::none).value();
  world().destroy(world().find("next"));
  EXPECT_EQ(texts(), "early:1 top:1 ");

  const Entity holder = world().create();
  world().set_parent(world().find("top"), holder).value();
  world().add<visuals::Visibility>(holder)->visible = false;
  world().remove<ui::Text>(world().find("menu/early"));
  EXPECT_EQ(texts(), "");
}

TEST_F(Widgets, ABarFillsItsShareFromEitherEnd) {
  scene(R"("bar": {"components": {"Widget": {"anchor": "TopLeft", "size": [104, 24]},
                                  "Bar": {"value": 25, "maximum": 100, "padding": 2}}})");
  begin();
  const auto fill = [&](ui::BarDirection direction, double value) {
    change<ui::Bar>("bar").direction = direction;
    change<ui::Bar>("bar").value = value;
    tick();
    return outline().back();
  };
  EXPECT_THAT(outline(), ElementsAre("box 0,0 104x24", "box 2,2 25x20"));
  EXPECT_EQ(fill(ui::BarDirection::left, 25), "box 77,2 25x20");
  EXPECT_EQ(fill(ui::BarDirection::up, 25), "box 2,17 100x5");
  EXPECT_EQ(fill(ui::BarDirection::down, 25), "box 2,2 100x5");
  EXPECT_EQ(fill(ui::BarDirection::right, 1e300), "box 2,2 100x20");
  EXPECT_EQ(fill(ui::BarDirection::right, -5), "box 0,0 104x24");
}

TEST_F(Widgets, AFollowerIsAnchoredBeforeAndNowAndGoesWithItsEntity) {
  scene(
      R"("enemy": {"components": {"Transform": {"position": [1, 0, -5]}, "Velocity": {"linear": [60, 0, 0]}}},
    "tag": {"components": {"Widget": {"follows": "enemy", "world_offset": [0, 2, 0], "anchor": "Bottom",
                                      "size": [60, 10]}, "Image": {}},
      "children": {"name": {"components": {"Widget": {"anchor": "Left", "size": [8, 4]}, "Text": {}}}}})");
  begin();
  EXPECT_THAT(outline(), ElementsAre("box -30,-10 60x10", "Text -30,-7 8x4"));
  EXPECT_EQ(frame.widgets[0].anchor.before, (Vec3{1, 2, -5}));
  tick();
  for (const frame::Widget& widget : publish()) {
    EXPECT_TRUE(widget.is_anchored);
    EXPECT_EQ(widget.anchor.before, (Vec3{1, 2, -5}));
    EXPECT_EQ(widget.anchor.now, (Vec3{2, 2, -5}));
  }
  world().add<visuals::Visibility>(world().find("enemy"))->visible = false;
  EXPECT_THAT(outline(), IsEmpty());
  world().destroy(world().find("enemy"));
  tick();
  EXPECT_THAT(outline(), IsEmpty());
}

TEST_F(Widgets, ImagesShareATextureAndMayKeepItsShape) {
  scene(R"("a": {"components": {"Widget": {"anchor": "TopLeft", "size": [100, 40]},
                                "Image": {"texture": "Missing", "keeps_shape": true}}},
           "b": {"components": {"Widget": {"anchor": "TopLeft"}, "Image": {"texture": "Missing"}}})");
  begin();
  publish();
  world().require<assets::Assets>().await_all();
  // The placeholder is square.
  EXPECT_THAT(outline(), ElementsAre("box 30,0 40x40", "box 0,0 240x56"));
  EXPECT_EQ(frame.resources.textures.size(), 1);
  EXPECT_EQ(frame.widgets.at(1).texture, 0);
}

TEST_F(Widgets, BadValuesAreReportedByEntityAndField) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("Widget": {"size": [-1, 5]})", "its size must be from 0"},
      {R"("Widget": {"offset": [1e30, 5]})", "its offset must be from -1000000"},
      {R"("Text": {"outline": -2})", "its outline must be from 0"},
      {R"("Image": {"border": 1e9})", "its border must be from 0"},
      {R"("Bar": {"maximum": -1})", "its maximum must not be below 0"},
      {R"("Button": {"text_size": -1})", "its text_size must be from 0"}};
  for (const auto& [component, message] : cases) {
    scene(fmt::format(R"("odd": {{"components": {{{}}}}})", component));
    logged.clear();
    EXPECT_EQ(load("Main.scene.json"), nullptr);
    EXPECT_THAT(logged, ::testing::AllOf(HasSubstr("'odd'"), HasSubstr(message)));
  }

  scene(R"("health": {"components": {"Bar": {}}})");
  begin();
  change<ui::Bar>("health").value = std::nan("");
  tick();
  EXPECT_THAT(logged, HasSubstr("entity 'health': Bar: its value must hold no NaN"));
  EXPECT_THAT(outline(), IsEmpty());
  change<ui::Bar>("health").value = 1;
  tick();
  EXPECT_EQ(outline().size(), 2);
}

TEST_F(Widgets, TheyNestToAnyDepth) {
  scene("");
  begin();
  Entity parent = Entity::none;
  for (int depth = 0; depth < 50'000; ++depth) {
    const Entity entity = world().create();
    world().set_parent(entity, parent, false).value();
    *world().add<ui::Widget>(entity) = {.anchor = ui::WidgetAnchor::top_left, .offset = {1, 0}};
    parent = entity;
  }
  world().add<ui::Image>(parent);
  tick();
  EXPECT_THAT(outline(), ElementsAre("box 50000,0 240x56"));
}

TEST_F(Widgets, ASteadyTickWithAThousandHealthBarsAndAMenuAllocatesNothing) {
  scene(
      R"("play": {"components": {"Button": {"label": "A label that is rather long", "focused_when_shown": true}}})");
  begin();
  for (int i = 0; i < 1000; ++i) {
    const Entity enemy = world().create();
    world().add<ui::Widget>(enemy)->follows = enemy;
    world().add<ui::Bar>(enemy);
  }
  std::size_t before = 0;
  for (int count = 0; count < 8; ++count) {
    if (count == 4) before = allocation_count();
    for (const Entity enemy : world().entities_with<ui::Bar>()) {
      world().change<ui::Bar>(enemy)->value -= 0.1;
      world().change<Transform>(enemy)->position.x += 1;
    }
    game->tick();
    publish();
  }
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(frame.widgets.size(), 2002);
}

}  // namespace
}  // namespace magnetar::testing
