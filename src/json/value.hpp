#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"

namespace magnetar::json {

enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

// The comments around one value, each with its `//` or `/* */`.
struct Comments {
  std::vector<std::string> before;   // ahead of the value, or of its key
  std::vector<std::string> closing;  // after a container's last item, ahead of its bracket
  std::vector<std::string> after;    // on the line where the value ends; for a document, below too
};

// A JSON value as its author wrote it: members keep their order and numbers their spelling.
struct Value {
  Kind kind = Kind::null;
  std::string key;           // as a member of an object
  std::string text;          // a string's content, a number's spelling, or "true" or "false"
  std::vector<Value> items;  // an array's elements, or an object's members
  TextPosition position;     // of the key, for a member
  // Null for the many values that have none. Never changed in place, so copies share them.
  std::shared_ptr<const Comments> comments;

  static Value boolean(bool value);
  static Value integer(std::int64_t value);
  // Always spelt as a float ("2.0", "-0.0"); the strings "nan", "inf" and "-inf" if not finite.
  static Value real(double value);
  static Value string(std::string_view value);
  static Value array();
  static Value object();

  void push(Value element);
  // Appends a member, without looking for one of the same name.
  void add(std::string_view name, Value member);
  // Searches linearly. Null if there is no such member, or this is no object.
  [[nodiscard]] const Value* find(std::string_view name) const;
  [[nodiscard]] Value* find(std::string_view name) {
    return const_cast<Value*>(static_cast<const Value&>(*this).find(name));
  }

  [[nodiscard]] bool is_container() const { return kind == Kind::array || kind == Kind::object; }
  [[nodiscard]] bool is_true() const { return kind == Kind::boolean && text == "true"; }
  // Whether this is a number written with no fraction or exponent.
  [[nodiscard]] bool is_spelt_as_integer() const;
  // The exact value of a whole number that fits 64 bits, however spelt ("2", "2.0", "1e3").
  [[nodiscard]] std::optional<std::int64_t> to_integer() const;
  // The nearest float to a number; nothing if it is too large for one.
  [[nodiscard]] std::optional<double> to_real() const;
  // For messages: `the text "abc"`, `the number 2.5`, `a list`, `null`.
  [[nodiscard]] std::string describe() const;
};

}  // namespace magnetar::json
