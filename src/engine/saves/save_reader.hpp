#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "json/outline.hpp"
#include "reflect/name_map.hpp"
#include "reflect/types.hpp"

namespace magnetar::saves {

// Two things can be amiss with a save. One that no game could have written is damaged, and is
// refused whole. One that the project has moved on from is read as far as it fits, with warnings.

// Unwinds a reader to whoever began the load. It has changed nothing by then.
struct Refusal {
  Diagnostic diagnostic;
};

// Ticks and signals stay far enough below the end of their range for any wait to be added.
inline constexpr std::int64_t largest_count = std::int64_t{1} << 61;

// The parts of one save's text. Every function here may throw a `Refusal`.
class SaveReader {
 public:
  // The text must outlive it. `kind` is that of the format.
  SaveReader(std::string_view text, std::string file, std::string_view kind, Types& types);

  [[nodiscard]] const json::Value& top() const { return outline_.top(); }
  // Visits the objects in a list of the document. Each is gone after its visit.
  void each_record(std::string_view list, const std::function<void(const json::Value&)>& visit);

  [[nodiscard]] const json::Value& member(const json::Value& object, std::string_view key) const;
  // The items of a list or object that may be left out.
  [[nodiscard]] std::span<const json::Value> items(const json::Value& object, std::string_view key,
                                                   json::Kind kind) const;
  [[nodiscard]] const std::string& text(const json::Value& object, std::string_view key) const;
  [[nodiscard]] std::int64_t count(const json::Value& object, std::string_view key,
                                   std::int64_t most = largest_count) const;
  // Likewise, and 0 if it is left out.
  [[nodiscard]] std::int64_t count_or_zero(const json::Value& object, std::string_view key,
                                           std::int64_t most = largest_count) const;
  [[nodiscard]] bool flag(const json::Value& object, std::string_view key) const;
  [[nodiscard]] std::uint64_t bits(const json::Value& number) const;
  // Never none.
  [[nodiscard]] Entity entity(const json::Value& handle) const;
  // Refuses any other key, since a mangled one would pass for a member that was left out.
  void allow_only(const json::Value& object, std::initializer_list<std::string_view> keys) const;

  // The class or library that goes by the name now, or null.
  const TypeInfo* find_class(std::string_view name);

  [[noreturn]] void refuse(const json::Value& at, std::string_view what) const;
  [[noreturn]] void refuse_for(const json::Value& at, std::string_view expected) const;
  // Only the first of each `topic` is worded. The rest are counted.
  void warn(const json::Value& at, const std::string& topic, std::string_view what,
            std::string_view hint = {});
  std::vector<Diagnostic> take_warnings();

  Types& types;

 private:
  struct Warning {
    Diagnostic diagnostic;
    std::size_t repeats = 0;
  };

  [[nodiscard]] Location locate(TextPosition position) const;

  std::string file_;
  json::Outline outline_;
  std::string_view record_;  // that is being visited
  NameMap<const TypeInfo*> classes_;
  NameMap<std::size_t> topics_;
  std::vector<Warning> warnings_;
};

// With its hint, and no last line end.
std::string as_message(const Diagnostic& diagnostic);

// "entity 3" or "entity 3.1", as `print` gives it.
std::optional<Entity> parse_entity(std::string_view text);

}  // namespace magnetar::saves
