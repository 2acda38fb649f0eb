#pragma once

// JSON is held as text. A path is written as in players[0].name, with ["a.b"] for an awkward key,
// and an empty path is the whole document. Comments and trailing commas are read, and not written.

#include <cstdint>
#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

enum class JsonKind { missing, null, boolean, number, string, array, object };
MAGNETAR_DECLARE(enumeration<JsonKind>("JsonKind", "What lies at a path in JSON.")
                     .value("Missing", JsonKind::missing)
                     .value("Null", JsonKind::null)
                     .value("Bool", JsonKind::boolean)
                     .value("Number", JsonKind::number)
                     .value("String", JsonKind::string)
                     .value("Array", JsonKind::array)
                     .value("Object", JsonKind::object));

String value_to_json(Any<"T"> value, bool pretty);
MAGNETAR_DECLARE(
    data_node<value_to_json>(
        "to_json",
        "Any value as JSON, where a map with string keys is an object and an entity is null.")
        .inputs("value", "pretty = false")
        .category("JSON")
        .effects(Effects::may_fail));

bool value_from_json(std::string_view json, AnyOut<"T"> result, Out<String> error);
MAGNETAR_DECLARE(data_node<value_from_json>(
                     "from_json",
                     "Reads JSON as any type, passing over members that a struct does not have.")
                     .inputs("json")
                     .outputs("result", "error", "success")
                     .category("JSON")
                     .effects(Effects::none));

bool is_json(std::string_view text, Out<String> error);
MAGNETAR_DECLARE(
    data_node<is_json>("is_json",
                       "Whether the text is JSON, which may have comments and trailing commas.")
        .inputs("text")
        .outputs("error")
        .category("JSON")
        .effects(Effects::none));

String json_format(std::string_view json, bool pretty, Out<bool> success);
MAGNETAR_DECLARE(data_node<json_format>("json_format", "The same JSON indented, or on one line.")
                     .inputs("json", "pretty = true")
                     .outputs("success")
                     .category("JSON")
                     .effects(Effects::may_fail));

bool json_get(std::string_view json, std::string_view path, Any<"T"> fallback, AnyOut<"T"> result);
MAGNETAR_DECLARE(data_node<json_get>("json_get",
                                     "The value at a path such as players[0].name, or the fallback "
                                     "if none of its type is there.")
                     .inputs("json", "path", "fallback")
                     .outputs("result", "found")
                     .category("JSON")
                     .effects(Effects::may_fail));

String json_part(std::string_view json, std::string_view path, Out<bool> found);
MAGNETAR_DECLARE(data_node<json_part>("json_part", "What lies at a path, as JSON.")
                     .inputs("json", "path")
                     .outputs("found")
                     .category("JSON")
                     .effects(Effects::may_fail));

bool json_has(std::string_view json, std::string_view path);
MAGNETAR_DECLARE(data_node<json_has>("json_has", "Whether anything lies at a path, even null.")
                     .inputs("json", "path")
                     .category("JSON")
                     .effects(Effects::may_fail));

JsonKind json_kind(std::string_view json, std::string_view path);
MAGNETAR_DECLARE(data_node<json_kind>("json_kind", "What kind of value lies at a path.")
                     .inputs("json", R"(path = "")")
                     .category("JSON")
                     .effects(Effects::may_fail));

std::int64_t json_length(std::string_view json, std::string_view path);
MAGNETAR_DECLARE(data_node<json_length>(
                     "json_length", "How many items the array or object at a path has, or else 0.")
                     .inputs("json", R"(path = "")")
                     .category("JSON")
                     .effects(Effects::may_fail));

Array<String> json_keys(std::string_view json, std::string_view path);
MAGNETAR_DECLARE(data_node<json_keys>("json_keys", "The keys of the object at a path, in order.")
                     .inputs("json", R"(path = "")")
                     .category("JSON")
                     .effects(Effects::may_fail));

Array<String> json_items(std::string_view json, std::string_view path);
MAGNETAR_DECLARE(data_node<json_items>("json_items",
                                       "Each value in the array or object at a path, as JSON.")
                     .inputs("json", R"(path = "")")
                     .category("JSON")
                     .effects(Effects::may_fail));

String json_set(std::string_view json, std::string_view path, Any<"T"> value, Out<bool> success);
MAGNETAR_DECLARE(
    data_node<json_set>("json_set",
                        "The JSON with a value at a path, adding what is missing on the way.")
        .inputs("json", "path", "value")
        .outputs("success")
        .category("JSON")
        .effects(Effects::may_fail));

String json_set_part(std::string_view json, std::string_view path, std::string_view part,
                     Out<bool> success);
MAGNETAR_DECLARE(data_node<json_set_part>(
                     "json_set_part",
                     "The JSON with other JSON at a path, adding what is missing on the way.")
                     .inputs("json", "path", "part")
                     .outputs("success")
                     .category("JSON")
                     .effects(Effects::may_fail));

String json_remove(std::string_view json, std::string_view path, Out<bool> found);
MAGNETAR_DECLARE(data_node<json_remove>("json_remove",
                                        "The JSON without the member or element at a path.")
                     .inputs("json", "path")
                     .outputs("found")
                     .category("JSON")
                     .effects(Effects::may_fail));

}  // namespace magnetar::nodes
