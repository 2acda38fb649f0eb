#include "authoring/language/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "core/number_text.hpp"
#include "json/write.hpp"
#include "maths/rotation.hpp"

namespace magnetar::authoring {
namespace {

constexpr double degree = std::numbers::pi / 180;

std::string_view without_margins(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// People also write ".5" and "0,5". But "1,000" may mean two things.
std::optional<Json> number_in(std::string_view typed) {
  std::string text(without_margins(typed));
  const bool may_group = text.size() > 4 && text[text.size() - 4] == ',' &&
                         text.find_first_of("123456789") < text.size() - 4;
  if (std::ranges::count(text, ',') == 1 && !text.contains('.') && !may_group)
    std::ranges::replace(text, ',', '.');
  if (std::optional<Json> exact = parse_json(text); exact && exact->kind == json::Kind::number) {
    exact->comments = nullptr;
    return exact->to_real() ? exact : std::nullopt;
  }
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return Json::real(number);
}

Json loose_literal(std::string_view text) {
  const std::optional<Json> value = parse_json(text);
  const bool is_meant = value && value->comments == nullptr && value->kind != json::Kind::null;
  return is_meant ? *value : Json::string(text);
}

Json lanes_of(const Json& vector, const TypeName& type) {
  Json lanes = Vocabulary().default_of(type);
  for (std::size_t i = 0; i < lanes.items.size(); ++i) {
    if (i < vector.items.size()) lanes.items[i] = vector.items[i];
    if (vector.kind == json::Kind::number) lanes.items[i].text = vector.text;
  }
  return lanes;
}

std::array<double, 3> degrees_of(const Json& quat) {
  const auto lane = [&](int i) { return quat.items[i].to_real().value_or(0); };
  const auto angles = maths::Rotation(maths::Vec4d{lane(0), lane(1), lane(2), lane(3)}).euler();
  return {angles.pitch / degree, angles.yaw / degree, angles.roll / degree};
}

}  // namespace

Json rounded(double number, int decimals) {
  const double scale = std::pow(10, decimals);
  return parse_json(number_text(std::round(number * scale) / scale)).value_or(Json::integer(0));
}

std::string literal_text(const Json& value) {
  return value.is_container() ? json::write_line(value) : value.text;
}

std::string loose_text(const Json& value) {
  if (value.kind != json::Kind::string) return literal_text(value);
  const Json read = loose_literal(value.text);
  return read.kind == value.kind && read.text == value.text ? value.text : json::write_line(value);
}

Outcome<Json> read_literal(std::string_view text, const TypeName& type) {
  if (type.head == "string") return Json::string(text);
  if (!type.is_number()) return loose_literal(text);
  const std::optional<Json> number = number_in(text);
  if (!number) {
    return problem(fmt::format("'{}' is not a number", text),
                   text.contains(',') ? "write it without commas, as 1000 or 1.5" : "");
  }
  if (type.head == "float") return *number;
  if (const auto whole = number->to_integer()) return Json::integer(*whole);
  return problem(fmt::format("'{}' is not a whole number that fits an int", text), "");
}

std::string_view shown_lanes(const TypeName& type) {
  return type.head == "quat" ? "pyr" : type.lanes();
}

std::string lane_text(const Json& vector, const TypeName& type, std::size_t lane) {
  const Json lanes = lanes_of(vector, type);
  if (type.head == "quat") return rounded(degrees_of(lanes)[lane], 2).text;
  std::string text = literal_text(lanes.items[lane]);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

Outcome<Json> with_lane(const Json& vector, const TypeName& type, std::size_t lane,
                        std::string_view text) {
  return read_literal(text, TypeName("float")).transform([&](Json number) {
    Json lanes = lanes_of(vector, type);
    if (type.head != "quat") {
      lanes.items[lane] = std::move(number);
      return lanes;
    }
    std::array<double, 3> angles = degrees_of(lanes);
    angles[lane] = number.to_real().value_or(0);
    const Quat turn =
        maths::Rotation::of({angles[0] * degree, angles[1] * degree, angles[2] * degree}).quat();
    return list_of(
        {rounded(turn.x, 7), rounded(turn.y, 7), rounded(turn.z, 7), rounded(turn.w, 7)});
  });
}

}  // namespace magnetar::authoring
