#include "blueprint/nodes/json/json_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "blueprint/nodes/text/unicode.hpp"
#include "core/ascii.hpp"
#include "json/read.hpp"

namespace magnetar::nodes {
namespace {

using Step = std::variant<std::string, std::size_t>;

// Takes what follows an opening bracket, up to and with the closing one.
std::optional<Step> take_bracketed(std::string_view& rest) {
  std::size_t end = 0;
  std::optional<Step> step;
  if (rest.starts_with('"')) {
    for (end = 1; end < rest.size() && rest[end] != '"';) end += rest[end] == '\\' ? 2 : 1;
    Diagnostics ignored;
    if (auto key = json::parse(rest.substr(0, ++end), "", ignored)) step = std::move(key->text);
  } else {
    end = rest.find(']');
    step = ascii::to_number<std::size_t>(rest.substr(0, end));
  }
  if (end >= rest.size() || rest[end] != ']') return std::nullopt;
  rest.remove_prefix(end + 1);
  return step;
}

std::optional<Step> take_step(std::string_view& rest, bool is_first) {
  if (ascii::take(rest, "[")) return take_bracketed(rest);
  if (!is_first && !ascii::take(rest, ".")) return std::nullopt;
  const std::string_view key = rest.substr(0, rest.find_first_of(".["));
  rest.remove_prefix(key.size());
  if (key.empty()) return std::nullopt;
  return std::string(key);
}

json::Value* item_of(json::Value& container, const Step& step) {
  if (const auto* index = std::get_if<std::size_t>(&step)) {
    return container.kind == json::Kind::array && *index < container.items.size()
               ? &container.items[*index]
               : nullptr;
  }
  return const_cast<json::Value*>(container.find(std::get<std::string>(step)));
}

json::Value* added_item(json::Value& container, const Step& step) {
  const auto* key = std::get_if<std::string>(&step);
  const json::Kind needed = key != nullptr ? json::Kind::object : json::Kind::array;
  if (container.kind == json::Kind::null) container.kind = needed;
  if (container.kind != needed) return nullptr;
  if (key == nullptr && std::get<std::size_t>(step) != container.items.size()) return nullptr;
  key != nullptr ? container.add(*key, {}) : container.push({});
  return &container.items.back();
}

}  // namespace

JsonPath::JsonPath(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    std::optional<Step> step = take_step(rest, steps_.empty());
    if (!step) {
      throw std::invalid_argument(
          fmt::format(R"('{}' is not a path: write one like players[0].name or scores["a.b"])",
                      unicode::first(text, 80)));
    }
    if (std::ssize(steps_) == json::nesting_limit) {
      throw std::length_error(fmt::format("a path may have at most {} steps", json::nesting_limit));
    }
    steps_.push_back(std::move(*step));
  }
}

json::Value* JsonPath::find(json::Value& root) const {
  json::Value* at = &root;
  for (const Step& step : steps_) {
    at = item_of(*at, step);
    if (at == nullptr) break;
  }
  return at;
}

bool JsonPath::set(json::Value& root, json::Value value) const {
  json::Value* at = &root;
  for (const Step& step : steps_) {
    json::Value* item = item_of(*at, step);
    at = item != nullptr ? item : added_item(*at, step);
    if (at == nullptr) return false;
  }
  value.key = std::move(at->key);
  *at = std::move(value);
  return true;
}

bool JsonPath::remove(json::Value& root) const {
  if (steps_.empty()) throw std::invalid_argument("the path is empty, so names nothing to remove");
  JsonPath outer = *this;
  outer.steps_.pop_back();
  json::Value* container = outer.find(root);
  const json::Value* item = container != nullptr ? item_of(*container, steps_.back()) : nullptr;
  if (item == nullptr) return false;
  container->items.erase(container->items.begin() + (item - container->items.data()));
  return true;
}

}  // namespace magnetar::nodes
