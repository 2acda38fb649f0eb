#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/diagnostics.hpp"
#include "json/value.hpp"

namespace magnetar::json {

// How deep lists and objects may nest. It bounds the stack of everything that walks a value.
inline constexpr int nesting_limit = 256;

// Parses UTF-8 text, with comments and trailing commas. `file` names it in diagnostics.
std::optional<Value> parse(std::string_view text, const std::string& file,
                           Diagnostics& diagnostics);

// Whether the document is an object whose "format" is `kind`/1 up to `kind`/`newest`.
bool check_format(const Value& document, std::string_view kind, int newest, const std::string& file,
                  Diagnostics& diagnostics);

// Warns of each member of `object` that is not `known`, and suggests the nearest that is.
void warn_of_unknown_keys(const Value& object, std::initializer_list<std::string_view> known,
                          const Location& where, Diagnostics& diagnostics);

}  // namespace magnetar::json
