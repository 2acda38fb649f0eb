#pragma once

// Between text, JSON values and a graph's values. A game's JSON meets other programs, so it departs
// from a blueprint's literals in two ways: a map with string keys is an object, and a struct passes
// over members that it does not know.

#include <expected>
#include <string>
#include <string_view>

#include "json/value.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

std::expected<json::Value, std::string> read_json_text(std::string_view text);
String write_json_text(const json::Value& value, bool pretty);

json::Value json_of(Any<"T"> value);
// Leaves the output as it is on failure.
std::expected<void, std::string> store_json(json::Value value, AnyOut<"T"> output);

}  // namespace magnetar::nodes
