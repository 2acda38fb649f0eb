#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "live/messages.hpp"

namespace magnetar::live {

// The documents that a fresh child needs: the last set that a game took, and the edits since.
class Documents {
 public:
  explicit Documents(std::vector<Document> first);

  void add(const Edit& edit);
  // An edit is tried on top of the earlier ones, so they are all taken with it.
  void note_taken(std::uint64_t number);
  // Of the edits up to that one, those that have had no answer. They now count as answered.
  std::vector<std::uint64_t> answer(std::uint64_t number);

  [[nodiscard]] bool has_good_set() const { return has_good_set_; }
  [[nodiscard]] bool has_later_edits() const { return !later_.empty(); }
  // Whether that edit has yet to be answered.
  [[nodiscard]] bool awaits(std::uint64_t number) const;

  // Its number is 0.
  [[nodiscard]] Edit good_set() const;
  // As one edit with the number of the last, so that what has since been put right is never tried.
  [[nodiscard]] Edit later_edits() const;
  [[nodiscard]] Edit everything() const;

 private:
  using Texts = std::map<std::string, std::optional<std::string>>;

  [[nodiscard]] Edit with_later_edits(Texts texts) const;

  Texts good_;
  std::deque<Edit> later_;
  std::deque<std::uint64_t> unanswered_;
  bool has_good_set_ = false;
};

}  // namespace magnetar::live
