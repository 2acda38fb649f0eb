#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::authoring {

// A type by its spelling alone: "map<string,T>" has the head "map" and two arguments.
struct TypeName {
  using Bindings = std::map<std::string, TypeName>;

  TypeName() = default;
  // Any text will do. What is no spelling becomes a head that names nothing.
  explicit TypeName(std::string_view spelling);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_container() const {
    return (head == "map" ? 2U : head == "array" || head == "set" ? 1U : 9U) == arguments.size();
  }
  [[nodiscard]] bool is_entity() const { return head == "entity" || head == "ref"; }
  [[nodiscard]] bool is_number() const { return head == "int" || head == "float"; }
  // The letters of a vector's components, or nothing.
  [[nodiscard]] std::string_view lanes() const;
  [[nodiscard]] bool is_variable() const {
    return head.size() == 1 && head[0] >= 'A' && head[0] <= 'Z';
  }
  [[nodiscard]] bool is_generic() const;

  // Whether the type fits this pattern. It binds the variables that are still free.
  bool match(const TypeName& type, Bindings& bindings) const;
  [[nodiscard]] TypeName with(const Bindings& bindings) const;

  bool operator==(const TypeName&) const = default;

  std::string head;
  std::vector<TypeName> arguments;
};

}  // namespace magnetar::authoring
