#pragma once

// Reading and changing JSON of any shape. What is changed keeps its place and its comments.

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "json/value.hpp"

namespace magnetar::authoring {

using Json = json::Value;
// The keys that lead from a document to a value.
using Path = std::vector<std::string>;

Path operator/(Path path, std::string_view key);

std::optional<Json> parse_json(std::string_view text);
Json list_of(std::initializer_list<Json> elements);
Json object_of(std::initializer_list<std::pair<std::string_view, Json>> members);

// Each of these gives null, or something empty, for what is missing or of another kind.
const Json* find(const Json& root, const Path& path);
Json* find(Json& root, const Path& path);
std::string_view text_at(const Json& owner, std::string_view key);
bool flag_at(const Json& owner, std::string_view key);
std::span<const Json> members_at(const Json& owner, std::string_view key);
std::span<Json> members_at(Json& owner, std::string_view key);
std::vector<std::string> names_at(const Json& owner, std::string_view key);

// The object there, which is made if need be.
Json& object_at(Json& owner, std::string_view key);
Json& object_at(Json& root, const Path& path);
void put(Json& object, std::string_view key, Json value);
// Likewise for a key of the format, such as "pure", which if new goes where it is usually found.
void put_in_place(Json& object, std::string_view key, Json value);
void erase(Json& object, std::string_view key);
// Also erases the section, if that leaves nothing in it.
void erase_within(Json& owner, std::string_view section, std::string_view key);
// An empty list is left out.
void put_names(Json& object, std::string_view key, std::span<const std::string> names);

}  // namespace magnetar::authoring
