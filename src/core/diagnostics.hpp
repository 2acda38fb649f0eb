#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace magnetar {

enum class Severity : std::uint8_t { warning, error };

constexpr const char* severity_name(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

// A place in a text file. Both count from 1, columns in characters; 0 means unknown.
struct TextPosition {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

// Where a problem lies. Parts that do not apply stay empty.
struct Location {
  std::string file;
  TextPosition position;
  std::string graph;  // a function's name, or `event_graph`
  std::string node;
  std::string pin;
};

// The graph name of a blueprint's top-level nodes. No function can have it, for its colon.
inline constexpr const char* event_graph = ":events";

struct Diagnostic {
  Severity severity = Severity::error;
  Location location;
  std::string message;
  std::string hint;
};

// "Door.bp.json:4:5: error: graph 'open', node 'a', pin 'b': message\n  hint: ...\n", with control
// characters escaped so that users' text cannot pose as another line.
std::string to_text(const Diagnostic& diagnostic);

// Collects problems, so that all of them are reported together.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void error(Location location, std::string message, std::string hint = {});
  void warning(Location location, std::string message, std::string hint = {});

  [[nodiscard]] std::span<const Diagnostic> all() const { return all_; }
  [[nodiscard]] std::size_t error_count() const { return error_count_; }
  [[nodiscard]] bool has_errors() const { return error_count_ != 0; }
  [[nodiscard]] std::string text() const;

 private:
  std::vector<Diagnostic> all_;
  std::size_t error_count_ = 0;
};

}  // namespace magnetar
