#include "support/sketch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "json/value.hpp"
#include "json/write.hpp"

namespace magnetar::testing {
namespace {

// The text of several objects' members, by the key of each object.
using Sections = std::map<std::string, std::string>;

std::string in_quotes(std::string_view text) { return json::write_line(json::Value::string(text)); }

// Takes what comes before the separator off the text, or all of it if there is none.
std::string_view take(std::string_view& text, std::string_view separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + separator.size(), text.size()));
  return head;
}

void add(std::string& members, std::string_view key, std::string_view value) {
  members += fmt::format("{}{}: {}", members.empty() ? "" : ",\n", in_quotes(key), value);
}

std::string with_sections(std::string members, const Sections& sections) {
  for (const auto& [key, inner] : sections) add(members, key, "{" + inner + "}");
  return members;
}

std::string formula(std::string_view text) {
  std::string plain(take(text, "$"));
  std::string wires;
  for (int count = 0; !text.empty(); ++count) {
    const std::string_view wire = text.substr(0, text.find_first_of(" ,)[]"));
    text.remove_prefix(wire.size());
    const std::string pin = fmt::format("wire{}", count);
    add(wires, pin, in_quotes(wire));
    plain.append(pin).append(take(text, "$"));
  }
  return fmt::format(R"({{"type": "formula", "text": {}, "wires": {{{}}}}})", in_quotes(plain),
                     wires);
}

class Sketch {
 public:
  std::string read(std::string_view text) {
    while (!text.empty()) {
      std::string_view line = take(text, "\n");
      line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
      if (!line.empty() && !read_declaration(line)) read_node(line);
    }
    end_graph();
    return with_sections(blueprint_members_, blueprint_);
  }

 private:
  Sections& graph() { return function_name_.empty() ? blueprint_ : function_; }

  bool read_declaration(std::string_view line) {
    static const std::map<std::string_view, std::string> sections{
        {"var", "variables"}, {"param", "params"}, {"result", "returns"}, {"local", "locals"}};
    const std::string_view word = take(line, " ");
    if (word == "fn" || word == "macro") {
      end_graph();
      section_ = word == "fn" ? "functions" : "macros";
      function_name_ = line;
      return true;
    }
    if (word == "with") {
      const std::string_view key = take(line, " ");
      add(function_name_.empty() ? blueprint_members_ : function_members_, key, line);
      return true;
    }
    if (!sections.contains(word)) return false;
    const std::string_view name = take(line, " ");
    std::string members = "\"type\": " + in_quotes(take(line, " = "));
    if (!line.empty()) members += fmt::format(", \"default\": {}", line);
    add(graph()[sections.at(word)], name, "{" + members + "}");
    return true;
  }

  void read_node(std::string_view line) {
    const bool follows = line.starts_with("> ");
    if (follows) line.remove_prefix(2);
    std::string_view head = take(line, "; ");
    const bool has_id = head.substr(0, head.find(' ')).ends_with(':');
    std::string id = has_id ? std::string(take(head, ": ")) : fmt::format("n{}", ++unnamed_);
    if (follows) add(pins_["next"], "then", in_quotes(id));
    end_node();
    id_ = std::move(id);
    add(members_, "type", in_quotes(take(head, " ")));
    if (!head.empty()) connect("value", "~", head);
    while (!line.empty()) {
      std::string_view clause = take(line, "; ");
      const std::string_view pin = take(clause, " ");
      const std::string_view sign = take(clause, " ");
      connect(pin, sign, clause);
    }
  }

  void connect(std::string_view pin, std::string_view sign, std::string_view rest) {
    if (sign == "=") return add(pins_["values"], pin, rest);
    if (sign == "<") return add(pins_["wires"], pin, in_quotes(rest));
    if (sign == ">") return add(pins_["next"], pin, in_quotes(rest));
    if (sign == ":") return add(members_, pin, rest);
    if (sign != "~") throw std::invalid_argument(fmt::format("'{}' has the sign '{}'", id_, sign));
    const std::string source = fmt::format("{}_{}", id_, pin);
    add(graph()["nodes"], source, formula(rest));
    add(pins_["wires"], pin, in_quotes(source));
  }

  void end_node() {
    if (members_.empty()) return;
    add(graph()["nodes"], id_,
        "{" + with_sections(std::exchange(members_, {}), std::exchange(pins_, {})) + "}");
  }

  void end_graph() {
    end_node();
    if (function_name_.empty()) return;
    add(blueprint_[section_], function_name_,
        "{" + with_sections(std::exchange(function_members_, {}), std::exchange(function_, {})) +
            "}");
  }

  Sections blueprint_;
  Sections function_;
  std::string blueprint_members_;
  std::string function_members_;
  std::string section_;
  std::string function_name_;
  int unnamed_ = 0;

  // The node at hand.
  std::string id_;
  std::string members_;
  Sections pins_;
};

}  // namespace

std::string sketch(std::string_view text) { return Sketch().read(text); }

std::string lines(std::string_view words) {
  std::string text(words);
  std::ranges::replace(text, ' ', '\n');
  return text + '\n';
}

}  // namespace magnetar::testing
