#include "input/options.hpp"
#include "ui/button.hpp"
#include "ui/image.hpp"
#include "ui/screen.hpp"
#include "ui/widget.hpp"

namespace magnetar::testing {
namespace {

using input::GamepadAxis;
using input::GamepadButton;
using input::Key;
using ::testing::HasSubstr;

const InputEvent mouse_down = InputEvent::press(input::MouseButton::left);
const InputEvent mouse_up = InputEvent::release(input::MouseButton::left);
InputEvent point(float x, float y) { return InputEvent::move({x, y}); }

constexpr const char* menu_graph = R"(
  var clicks int
  clicked: on_clicked
  > set:clicks clicks + 1
  > print concat('click:', $clicked.name)
  focused: on_focused
  > print concat('focus:', $focused.name)
  hovered: on_hovered
  > print concat('hover:', $hovered.name)
)";

// Buttons of 100 by 40, with their corners at:   play (0, 0)     help (200, 0)
//                                                off (0, 100), which is disabled
//                                                quit (0, 200)   more (300, 230)
constexpr const char* menu_scene = R"(
  "menu": {"components": {"Menu": {}, "Widget": {"anchor": "Stretch", "offset": [100, 100]}}, "children": {
    "quit": {"components": {"Button": {}, "Widget": {"anchor": "TopLeft", "size": [100, 40], "offset": [0, 200]}}},
    "play": {"components": {"Button": {}, "Widget": {"anchor": "TopLeft", "size": [100, 40]}}},
    "help": {"components": {"Button": {}, "Widget": {"anchor": "TopLeft", "size": [100, 40], "offset": [200, 0]}}},
    "more": {"components": {"Button": {}, "Widget": {"anchor": "TopLeft", "size": [100, 40], "offset": [300, 230]}}},
    "off": {"components": {"Button": {"enabled": false},
                           "Widget": {"anchor": "TopLeft", "size": [100, 40], "offset": [0, 100]}}}}},
  "cover": {"components": {"Image": {}, "Widget": {"anchor": "Stretch", "visible": false}}})";

class Buttons : public OnScreen {
 protected:
  Buttons() {
    blueprint("Menu", sketch(menu_graph));
    scene(menu_scene);
    begin();
  }
  std::string click(float x, float y) { return tick({point(x, y), mouse_down, mouse_up}); }
};

TEST_F(Buttons, AClickIsAPressAndAReleaseInside) {
  EXPECT_EQ(tick({point(100, 100)}), "hover:play");
  EXPECT_EQ(tick({mouse_down}), "");
  EXPECT_EQ(tick({mouse_up}), "click:play");
  EXPECT_EQ(tick({mouse_down, mouse_up}), "click:play");
  EXPECT_EQ(tick({mouse_down}), "");
  EXPECT_EQ(tick({mouse_up, mouse_down}), "click:play");
  EXPECT_EQ(tick({point(200, 100)}), "");
  EXPECT_EQ(tick({point(199, 139), mouse_up}), "hover:play click:play");

  tick({mouse_down});
  EXPECT_EQ(tick({point(310, 110), mouse_up}), "hover:help");
  tick({point(5, 5), mouse_down});
  EXPECT_EQ(tick({point(310, 110), mouse_up}), "hover:help");
  EXPECT_EQ(tap(input::MouseButton::right), "");
  EXPECT_EQ(click(110, 210), "");
}

TEST_F(Buttons, TheTopmostWinsAndAPanelBlocksWhatItCovers) {
  change<ui::Widget>("menu/help").offset = {50, 0};
  EXPECT_EQ(click(160, 110), "hover:help click:help");
  change<ui::Widget>("menu/play").order = 1;
  EXPECT_EQ(click(160, 110), "hover:play click:play");

  change<ui::Widget>("cover").visible = true;
  EXPECT_EQ(click(160, 110), "");
  EXPECT_EQ(tap(Key::down), "");
  const auto lets_through = [&](auto& field, auto value) {
    const auto was = std::exchange(field, value);
    std::ignore = change<ui::Widget>("cover");
    std::ignore = change<ui::Image>("cover");
    tick();
    EXPECT_EQ(click(160, 110), "click:play");
    field = was;
  };
  lets_through(change<ui::Widget>("cover").opacity, 0);
  lets_through(change<ui::Widget>("cover").in_background, true);
  lets_through(change<ui::Image>("cover").blocks_pointer, false);

  // An icon is part of its button.
  world().set_parent(world().find("cover"), world().find("menu/play")).value();
  change<ui::Image>("cover").blocks_pointer = true;
  EXPECT_EQ(click(160, 110), "click:play");
}

TEST_F(Buttons, TheFocusMovesByPlaceAndPassesOverWhatIsDisabled) {
  EXPECT_EQ(tap(Key::enter), "");
  EXPECT_EQ(tap(Key::up), "focus:play");
  EXPECT_EQ(tap(Key::up), "");
  EXPECT_EQ(tap(Key::down), "focus:quit");
  EXPECT_EQ(tap(GamepadButton::dpad_right), "focus:more");
  EXPECT_EQ(tick({InputEvent::tilt(GamepadAxis::left_y, 1)}), "focus:help");
  tick({InputEvent::tilt(GamepadAxis::left_y, 0)});
  EXPECT_EQ(tap(Key::left), "focus:play");
  EXPECT_EQ(tap(Key::right), "focus:help");
  for (const input::Button button :
       std::initializer_list<input::Button>{Key::enter, Key::space, GamepadButton::south}) {
    EXPECT_EQ(tap(button), "click:help");
  }
  EXPECT_EQ(tick({point(110, 310)}), "hover:quit focus:quit");
  change<ui::Button>("menu/play").takes_focus = false;
  EXPECT_EQ(tap(Key::up), "focus:help");
  EXPECT_EQ(tick(), "");  // the pointer, at rest, does not take it back
  world().destroy(world().find("menu/help"));
  EXPECT_EQ(tap(Key::enter), "");
}

TEST_F(Buttons, AHeldDirectionRepeats) {
  change<ui::Button>("menu/off").enabled = true;
  tick();
  std::string moves = tick({InputEvent::press(Key::down)});
  for (int count = 1; count <= 35; ++count) {
    if (const std::string said = tick(); !said.empty()) moves += fmt::format(" {} {}", count, said);
  }
  // 0.4 s is 24 ticks, and 0.12 s is rounded up to 8.
  EXPECT_EQ(moves, "focus:play 24 focus:off 32 focus:quit");
}

TEST_F(Buttons, OneThatFollowsAnEntityIsClickedWhereItIsSeen) {
  scene(R"("eye": {"components": {"Camera": {"orthographic": true, "height": 7.2}}},
    "door": {"components": {"Transform": {"position": [3, 1, -5]}, "Menu": {}, "Button": {},
                            "Widget": {"follows": "door", "size": [20, 20]}}})");
  begin();
  // A metre is 100 units.
  EXPECT_EQ(click(640, 360), "");
  EXPECT_EQ(click(949, 251), "hover:door click:door");
  change<Transform>("door").position.z = 5;
  EXPECT_EQ(click(949, 251), "");
}

TEST_F(Buttons, EachStateHasItsLook) {
  const auto face = [&](std::size_t button) { return publish().at(2 * button); };
  const frame::Widget resting = face(1);
  EXPECT_EQ(text_of(frame.widgets[3]), "Button");
  EXPECT_EQ(resting.color, ui::Button().color);
  EXPECT_EQ(face(4).color.r, face(4).color.b);
  tick({point(110, 110)});
  EXPECT_GT(face(1).color.b, resting.color.b);
  tick({mouse_down});
  EXPECT_LT(face(1).color.b, resting.color.b);
  tick({point(0, 0), mouse_up});
  EXPECT_EQ(face(1).color, resting.color);
  tap(Key::down);
  EXPECT_GT(face(1).border, resting.border);
  EXPECT_EQ(face(1).border_color, ui::Button().text_color);
  tick({InputEvent::press(Key::enter)});
  EXPECT_LT(face(1).color.b, resting.color.b);
}

TEST_F(Buttons, WithNoneInReachTheSubsystemAddsNothingToTheHash) {
  scene("");
  begin();
  tap(Key::down);
  const std::uint64_t with_ui = game->world_hash();
  game.reset();
  options.libraries.pop_back();
  begin();
  tap(Key::down);
  EXPECT_EQ(game->world_hash(), with_ui);
}

class Menus : public OnEveryBackend, public Screen {
 protected:
  Menus() : Screen(static_cast<Stage&>(*this)) {}
};
INSTANTIATE_TEST_SUITE_P(, Menus, ::testing::ValuesIn(every_mode),
                         [](const auto& test) { return test.param.name; });

TEST_P(Menus, APauseMenuIsOpenedUsedAndClosedByGraphs) {
  blueprint("Menu", sketch(std::string(menu_graph) + R"(
    with ticks_when_paused true
    var first entity
    key: on_input_key
    > branch; condition ~ $key.pressed and $key.key == Key.Space and not is_paused(); true > open
    open: set:Widget.visible true
    > set_paused; paused = true
    > set_focus; button ~ first
    mouse: on_input_mouse
    > branch; condition ~ $mouse.pressed and not is_paused(); true > open
    fn close
    entry
    > set:Widget.visible false
    > set_paused; paused = false
    fn ask
    entry
    > print focused_button() == first
    > print hovered_button() == first
    > print is_pointer_over_ui()
    fn misuse
    entry
    > set_focus; button ~ self())"));
  blueprint("Own", sketch("on_clicked\n> print 'own'"));
  scene(R"("menu": {"components": {"Menu": {"first": "menu/resume"}, "Widget": {"visible": false}},
    "children": {"resume": {"components": {"Button": {}, "Own": {}}}}})");
  begin();
  const auto call = [&](const char* function) {
    world().call(world().find("menu"), function).value();
    return tick();
  };
  tick({point(640, 360)});
  EXPECT_EQ(call("Menu.ask"), "false false false");
  EXPECT_EQ(tick({InputEvent::press(Key::space)}), "focus:resume");
  EXPECT_EQ(tick({InputEvent::release(Key::space)}), "");
  EXPECT_EQ(call("Menu.ask"), "true false true");
  EXPECT_EQ(tap(Key::space), "own click:resume");
  EXPECT_EQ(tick({point(641, 360)}), "hover:resume");
  EXPECT_EQ(call("Menu.ask"), "true true true");

  call("Menu.close");
  EXPECT_EQ(call("Menu.ask"), "false false false");
  EXPECT_EQ(tick({mouse_down}), "hover:resume focus:resume");
  EXPECT_EQ(tick({mouse_up}), "");
  EXPECT_EQ(logged, "");
  EXPECT_FALSE(world().call(world().find("menu"), "Menu.misuse"));
  EXPECT_THAT(logged, HasSubstr("the entity has no Button"));
}

TEST_P(Menus, AReplayGivesOneHashWatchedOrNotAndFromASaveAtAnyTick) {
  blueprint("Menu", sketch(menu_graph));
  scene(menu_scene);
  folder.write("run.json", R"({"format": "input/1", "events": [
    {"tick": 1, "mouse": [310, 110]}, {"tick": 2, "press": "MouseLeft"}, {"tick": 4, "release": "MouseLeft"},
    {"tick": 5, "press": "GamepadDpadDown"}, {"tick": 7, "press": "Enter"}, {"tick": 9, "release": "Enter"},
    {"tick": 30, "release": "GamepadDpadDown"}, {"tick": 31, "press": "GamepadSouth"}]})");
  const input::InputOptions replay{.replay = folder.path() / "run.json"};
  const auto save_of = [&](int count) { return saves.path() / fmt::format("{}.save", count); };
  const Backend backend = std::exchange(options.backend, Backend::vm);
  options.subsystem_options.emplace_back(replay);
  begin();
  std::vector<std::uint64_t> hashes;
  for (int count = 0; count < 32; ++count) {
    if (count < 10) game->save(save_of(count)).value();
    game->tick();
    publish();
    hashes.push_back(game->world_hash());
  }
  EXPECT_EQ(printed, lines("hover:help click:help focus:play click:play focus:quit click:quit"));

  options.backend = backend;
  options.subsystem_options = {replay};
  for (const int first : {0, 3, 8}) {
    begin();
    game->load_save(save_of(first)).value();
    for (int count = first; count < 32; ++count) {
      game->tick();
      ASSERT_EQ(game->world_hash(), hashes[count]) << "from " << first << " at " << count;
    }
  }
}

TEST_F(Buttons, ADefaultTakesTheFocusEachTimeItAppears) {
  change<ui::Button>("menu/more").focused_when_shown = true;
  for (int round = 0; round < 2; ++round) {
    change<ui::Widget>("cover").visible = true;
    tick();
    change<ui::Widget>("cover").visible = false;
    EXPECT_EQ(tap(Key::enter), "focus:more");
    EXPECT_EQ(tap(Key::enter), "click:more");
    EXPECT_EQ(tap(Key::left), "focus:quit");
  }
  scene(R"("start": {"components": {"Menu": {}, "Button": {"focused_when_shown": true}}})");
  begin();
  EXPECT_EQ(tap(Key::enter), "focus:start click:start");
}

}  // namespace
}  // namespace magnetar::testing
