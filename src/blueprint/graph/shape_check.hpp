#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "json/value.hpp"

namespace magnetar::graph {

// Reads members of an expected shape at one place in a blueprint, and reports those of another.
// It only views the names it is given, so narrowing it costs nothing until there is a problem.
class ShapeCheck {
 public:
  ShapeCheck(std::string_view file, Diagnostics& diagnostics)
      : file_(file), diagnostics_(&diagnostics) {}

  [[nodiscard]] ShapeCheck in_graph(std::string_view graph) const;
  [[nodiscard]] ShapeCheck at_node(std::string_view node) const;
  [[nodiscard]] ShapeCheck at_pin(std::string_view pin) const;
  [[nodiscard]] bool is_at_node() const { return !node_.empty(); }

  void error(const json::Value& at, std::string message, std::string hint) const;
  void warn_of_unknown_keys(const json::Value& object,
                            std::initializer_list<std::string_view> known) const;
  // Reports a name that is empty, or holds a dot or colon. `noun` says what it names.
  void check_name(std::string_view name, std::string_view noun, const json::Value& at) const;

  // The member `key` of `owner`; null if it is absent, JSON's null, or of another kind, which is
  // reported with `example` as the way to write it.
  [[nodiscard]] const json::Value* member(const json::Value& owner, std::string_view key,
                                          json::Kind kind, std::string_view example) const;
  void check_member(const json::Value& owner, std::string_view key, json::Kind kind,
                    std::string_view example) const;
  // The members of the object `key`, if there is one.
  [[nodiscard]] std::span<const json::Value> section(const json::Value& owner, std::string_view key,
                                                     std::string_view example) const;
  [[nodiscard]] bool flag(const json::Value& owner, std::string_view key) const;
  // The items of the list `key` that are names. Any other is reported.
  [[nodiscard]] std::vector<const json::Value*> names(const json::Value& owner,
                                                      std::string_view key,
                                                      std::string_view example) const;
  [[nodiscard]] std::string doc(const json::Value& definition) const;
  [[nodiscard]] std::vector<std::string> former_names(const json::Value& definition) const;

 private:
  [[nodiscard]] Location location(const json::Value& at) const;

  std::string_view file_;
  std::string_view graph_;
  std::string_view node_;
  std::string_view pin_;
  Diagnostics* diagnostics_;
};

}  // namespace magnetar::graph
