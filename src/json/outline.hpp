#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"
#include "json/value.hpp"

namespace magnetar::json {

// A document that is mostly long lists of records. A parsed value takes some twenty times the room
// of its text, so the records are only marked out, to be parsed one at a time.
class Outline {
 public:
  // The text must outlive it.
  static std::optional<Outline> of(std::string_view text, const std::string& file,
                                   Diagnostics& diagnostics);

  // The document, in which each object in the list of a member is left empty.
  [[nodiscard]] const Value& top() const { return top_; }
  // The text of each of those objects, for a member of `top`.
  [[nodiscard]] std::span<const std::string_view> records_of(const Value& member) const;
  // Where a position within a record lies in the document. It takes time linear in that.
  [[nodiscard]] TextPosition locate(std::string_view record, TextPosition within) const;

 private:
  std::string_view text_;
  Value top_;
  std::vector<std::string_view> records_;
  std::vector<std::size_t> starts_;  // of each member's records, and then their end
};

}  // namespace magnetar::json
