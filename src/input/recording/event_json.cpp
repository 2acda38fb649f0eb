#include "input/recording/event_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "core/number_text.hpp"
#include "core/suggest.hpp"
#include "json/read.hpp"

namespace magnetar::input {
namespace {

using Kind = InputEvent::Kind;

// The key that says what a line is, in the order of `Kind`, and then that of a load.
constexpr std::string_view kind_keys[] = {"press", "release", "hold",       "mouse", "wheel",
                                          "axis",  "connect", "disconnect", "focus", "load"};
constexpr std::string_view load_key = kind_keys[std::size(kind_keys) - 1];

json::Value vector_json(Vec2 vector) {
  json::Value list = json::Value::array();
  list.push(float_json(vector.x));
  list.push(float_json(vector.y));
  return list;
}

void add_event(const InputEvent& event, json::Value& line) {
  const std::string_view key = kind_keys[static_cast<std::size_t>(event.kind)];
  const json::Value gamepad = json::Value::integer(event.gamepad);
  switch (event.kind) {
    case Kind::press:
    case Kind::release:
    case Kind::hold:
      line.add(key, json::Value::string(name_of(event.button)));
      if (event.button.device() == Device::gamepad) line.add("gamepad", gamepad);
      return;
    case Kind::move:
      line.add(key, vector_json(event.position));
      if (event.motion != Vec2()) line.add("motion", vector_json(event.motion));
      return;
    case Kind::wheel: return line.add(key, vector_json(event.motion));
    case Kind::axis:
      line.add(key, json::Value::string(analog_names()[static_cast<std::size_t>(event.axis)].name));
      line.add("value", float_json(event.value));
      return line.add("gamepad", gamepad);
    case Kind::connect:
    case Kind::disconnect: return line.add(key, gamepad);
    case Kind::lose_focus: return line.add(key, json::Value::string("lost"));
  }
}

// Unwinds the reader to `read_line`.
struct Refusal {
  TextPosition position;
  std::string message;
  std::string hint;
};

[[noreturn]] void refuse(const json::Value& given, std::string_view key, std::string_view expected,
                         std::string hint = {}) {
  throw Refusal{given.position,
                fmt::format(R"("{}" must be {}, not {})", key, expected, given.describe()),
                std::move(hint)};
}

const json::Value& member(const json::Value& object, std::string_view key) {
  if (const json::Value* found = object.find(key)) return *found;
  throw Refusal{object.position, fmt::format(R"(the event has no "{}")", key)};
}

std::int64_t read_tick(const json::Value& given) {
  const std::optional<std::int64_t> tick = given.to_integer();
  if (!tick || *tick < 0) refuse(given, given.key, "a whole number of ticks");
  return *tick;
}

int read_gamepad(const json::Value* given) {
  if (given == nullptr) return 0;
  const std::optional<std::int64_t> number = given->to_integer();
  if (!number || *number < 0 || *number >= most_gamepads) {
    refuse(*given, given->key, fmt::format("a whole number from 0 to {}", most_gamepads - 1));
  }
  return static_cast<int>(*number);
}

float read_float(const json::Value& given, std::string_view key, float lowest, float highest) {
  const std::optional<double> real = given.to_real();
  if (!real || *real < lowest || *real > highest) {
    refuse(given, key, fmt::format("a number from {} to {}", lowest, highest));
  }
  // Going by way of a double would round twice. One too small for a float leaves this at 0.
  float value = 0;
  std::from_chars(given.text.data(), given.text.data() + given.text.size(), value);
  return value;
}

Vec2 read_vector(const json::Value& given) {
  if (given.kind != json::Kind::array || given.items.size() != 2) {
    throw Refusal{given.position, fmt::format(R"("{}" must be a list of two numbers)", given.key),
                  "write [x, y]"};
  }
  constexpr float limit = InputEvent::farthest;
  return {read_float(given.items[0], given.key, -limit, limit),
          read_float(given.items[1], given.key, -limit, limit)};
}

template <class T>
T read_name(const json::Value& given, std::span<const Named<T>> names, std::string_view what) {
  if (given.kind != json::Kind::string) refuse(given, given.key, "a name in quotes");
  const auto found = std::ranges::find(names, given.text, &Named<T>::name);
  if (found != names.end()) return found->value;
  std::vector<std::string> known;
  for (const Named<T>& named : names) known.emplace_back(named.name);
  throw Refusal{given.position, fmt::format("there is no {} '{}'", what, given.text),
                suggest(given.text, known, "the names are those of the project file's [input]")};
}

const json::Value& find_kind(const json::Value& object) {
  const json::Value* kind = nullptr;
  for (const json::Value& item : object.items) {
    if (!std::ranges::contains(kind_keys, item.key)) continue;
    if (kind != nullptr) {
      throw Refusal{item.position,
                    fmt::format(R"(the event has both "{}" and "{}")", kind->key, item.key),
                    "give each a line of its own"};
    }
    kind = &item;
  }
  if (kind != nullptr) return *kind;
  std::string hint = fmt::format("give it one of {}", fmt::join(kind_keys, ", "));
  const std::vector<std::string> known(std::begin(kind_keys), std::end(kind_keys));
  for (const json::Value& item : object.items) hint = suggest(item.key, known, hint);
  throw Refusal{object.position, "the event does not say what happened", hint};
}

InputEvent read_event(const json::Value& object, const json::Value& given, const auto& allow_only) {
  InputEvent event{
      .kind = static_cast<Kind>(std::ranges::find(kind_keys, given.key) - std::begin(kind_keys))};
  switch (event.kind) {
    case Kind::press:
    case Kind::release:
    case Kind::hold:
      allow_only("gamepad");
      event.button = read_name(given, button_names(), "key or button");
      event.gamepad = read_gamepad(object.find("gamepad"));
      break;
    case Kind::move:
      allow_only("motion");
      event.position = read_vector(given);
      if (const json::Value* motion = object.find("motion")) event.motion = read_vector(*motion);
      break;
    case Kind::wheel:
      allow_only();
      event.motion = read_vector(given);
      break;
    case Kind::axis:
      allow_only("value", "gamepad");
      event.axis = read_name(given, analog_names(), "stick or trigger").axis();
      event.value = read_float(member(object, "value"), "value", lowest_of(event.axis), 1);
      event.gamepad = read_gamepad(object.find("gamepad"));
      break;
    case Kind::connect:
    case Kind::disconnect:
      allow_only();
      event.gamepad = read_gamepad(&given);
      break;
    case Kind::lose_focus:
      allow_only();
      if (given.text != "lost") refuse(given, given.key, R"("lost")");
      break;
  }
  return event;
}

}  // namespace

json::Value float_json(float value) {
  char digits[number_text_capacity];
  return {.kind = json::Kind::number, .text = std::string(digits, write_number(digits, value))};
}

json::Value to_json(const Line& line) {
  json::Value object = json::Value::object();
  object.add("tick", json::Value::integer(line.tick));
  if (const auto* load = std::get_if<Load>(&line.what)) {
    object.add(load_key, json::Value::integer(load->count));
  } else {
    add_event(std::get<InputEvent>(line.what), object);
  }
  return object;
}

std::optional<Line> read_line(const json::Value& object, const std::string& file,
                              Diagnostics& diagnostics) try {
  const json::Value& given = find_kind(object);
  const auto allow_only = [&](auto... more) {
    json::warn_of_unknown_keys(object, {"tick", given.key, more...}, {file}, diagnostics);
  };
  const std::int64_t tick = read_tick(member(object, "tick"));
  if (given.key != load_key) return Line{tick, read_event(object, given, allow_only)};
  allow_only();
  return Line{tick, Load{read_tick(given)}};
} catch (const Refusal& refusal) {
  diagnostics.error({file, refusal.position}, refusal.message, refusal.hint);
  return std::nullopt;
}

}  // namespace magnetar::input
