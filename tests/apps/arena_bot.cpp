#include "apps/arena_bot.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace magnetar::testing {
namespace {

using input::GamepadAxis;
using input::GamepadButton;
using input::InputEvent;
using input::Key;

constexpr int reaction_ticks = 12;
constexpr float speed = 7.5F;
constexpr float fence = 20;

float gap(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }
Vec3 ahead(Vec3 place, Vec3 velocity, float seconds) {
  return {place.x + velocity.x * seconds, 0, place.z + velocity.z * seconds};
}

}  // namespace

void ArenaBot::play(Hands hands) {
  if (world_.tick_count() % reaction_ticks != 0) return;
  const Entity menu = world_.find("upgrades");
  if (menu == Entity::none) return;
  if (!world_.is_paused()) return fight(hands);
  for (const input::Button button : std::vector(held_)) hold(button, false);
  tilt(GamepadAxis::left_x, 0);
  tilt(GamepadAxis::left_y, 0);
  if (world_.read<bool>(menu, "Widget.visible").value())
    tap(hands == Hands::on_gamepad ? input::Button(GamepadButton::south) : Key::enter);
}

std::vector<ArenaBot::Thing> ArenaBot::look() const {
  static const std::map<std::string_view, std::pair<float, float>> radius_and_worth{
      {"Mite", {0.5, -10}}, {"Spitter", {0.7, -10}}, {"Brute", {1.1, -25}},
      {"Orb", {0.3, -12}},  {"Shard", {0, 1}},       {"RepairKit", {0, 6}}};
  std::vector<Thing> things;
  for (const Entity entity : world_.entities_with<Transform>()) {
    const auto kind = radius_and_worth.find(world_.name_of(entity));
    if (kind == radius_and_worth.end()) continue;
    const char* velocity = kind->first == "Orb" ? "Velocity.linear" : "Enemy.velocity";
    const auto [radius, worth] = kind->second;
    things.push_back({world_.get<Transform>(entity)->position,
                      worth < 0 ? world_.read<Vec3>(entity, velocity).value() : Vec3{}, radius,
                      worth});
  }
  return things;
}

void ArenaBot::fight(Hands hands) {
  const Vec3 here = world_.get<Transform>(world_.find("player"))->position;
  const std::vector<Thing> things = look();
  const auto worth_of = [&](Vec2 way) {
    const float pace = speed / std::max(std::hypot(way.x, way.y), 1.0F);
    float worth = 0;
    for (const float seconds : {0.2F, 0.4F, 0.7F}) {
      const Vec3 place = ahead(here, {way.x * pace, 0, way.y * pace}, seconds);
      worth -= std::pow(std::max(gap(place, {}) - (fence - 5), 0.0F), 2.0F) / 4;
      for (const Thing& thing : things) {
        const float room =
            std::max(gap(place, ahead(thing.place, thing.velocity, seconds)) - thing.radius, 0.7F);
        worth += thing.worth / (thing.worth < 0 ? room * room * room : room + 1);
      }
    }
    return worth;
  };
  constexpr Vec2 ways[] = {{0, 0},  {1, 0},   {1, 1},  {0, 1}, {-1, 1},
                           {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
  const Vec2 way = std::ranges::max(ways, {}, worth_of);

  const auto range_of = [&](const Thing& thing) {
    return thing.radius >= 0.5F ? gap(here, thing.place) : INFINITY;
  };
  const Thing target = things.empty() ? Thing{} : std::ranges::min(things, {}, range_of);
  const float range = range_of(target);
  const bool fires = range < 16;
  const Vec3 mark = fires ? ahead(target.place, target.velocity, range / 30) : here;
  const float reach = std::max(gap(here, mark), 0.01F);
  const Vec2 aim{std::round((mark.x - here.x) / reach * 100),
                 std::round((mark.z - here.z) / reach * 100)};

  const bool has_keys = hands == Hands::on_keys_and_mouse;
  hold(Key::d, has_keys && way.x > 0);
  hold(Key::a, has_keys && way.x < 0);
  hold(Key::s, has_keys && way.y > 0);
  hold(Key::w, has_keys && way.y < 0);
  hold(input::MouseButton::left, has_keys && fires);
  if (has_keys && fires) push(InputEvent::move({640 + aim.x * 2, 350 + aim.y * 1.75F}));
  tilt(GamepadAxis::left_x, has_keys ? 0 : way.x);
  tilt(GamepadAxis::left_y, has_keys ? 0 : -way.y);
  tilt(GamepadAxis::right_x, has_keys ? 0 : aim.x / 100);
  tilt(GamepadAxis::right_y, has_keys ? 0 : -aim.y / 100);
  if (range < 2) tap(has_keys ? Key::space : input::Button(GamepadButton::left_shoulder));
}

void ArenaBot::tap(input::Button button) {
  push(InputEvent::press(button));
  push(InputEvent::release(button));
}

void ArenaBot::hold(input::Button button, bool is_down) {
  if (std::ranges::contains(held_, button) == is_down) return;
  push(is_down ? InputEvent::press(button) : InputEvent::release(button));
  if (is_down) {
    held_.push_back(button);
  } else {
    std::erase(held_, button);
  }
}

void ArenaBot::tilt(GamepadAxis axis, float value) {
  if (std::exchange(tilts_.at(std::to_underlying(axis)), value) != value)
    push(InputEvent::tilt(axis, value));
}

void ArenaBot::push(const InputEvent& event) {
  world_.require<input::Input>().queue()->push(event);
}

}  // namespace magnetar::testing
