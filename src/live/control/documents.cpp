#include "live/control/documents.hpp"

#include <algorithm>

namespace magnetar::live {
namespace {

std::vector<Document> listed(std::map<std::string, std::optional<std::string>> texts) {
  std::vector<Document> documents;
  documents.reserve(texts.size());
  for (auto& [file, text] : texts) documents.push_back({file, std::move(text)});
  return documents;
}

}  // namespace

Documents::Documents(std::vector<Document> first) {
  for (auto& [file, text] : first) good_[file] = std::move(text);
}

void Documents::add(const Edit& edit) {
  // Edits that were turned down can only be taken together, so however many, they are kept as one.
  if (later_.size() > 1 && unanswered_.empty()) later_ = {later_edits()};
  later_.push_back({edit.number, edit.documents});
  unanswered_.push_back(edit.number);
}

void Documents::note_taken(std::uint64_t number) {
  has_good_set_ = true;
  for (; !later_.empty() && later_.front().number <= number; later_.pop_front()) {
    for (auto& [file, text] : later_.front().documents) good_[file] = std::move(text);
  }
}

std::vector<std::uint64_t> Documents::answer(std::uint64_t number) {
  const auto end = std::ranges::upper_bound(unanswered_, number);
  std::vector<std::uint64_t> numbers(unanswered_.begin(), end);
  unanswered_.erase(unanswered_.begin(), end);
  return numbers;
}

bool Documents::awaits(std::uint64_t number) const {
  return std::ranges::binary_search(unanswered_, number);
}

Edit Documents::with_later_edits(Texts texts) const {
  for (const Edit& edit : later_) {
    for (const auto& [file, text] : edit.documents) texts[file] = text;
  }
  return {later_.empty() ? 0 : later_.back().number, listed(std::move(texts))};
}

Edit Documents::good_set() const { return {0, listed(good_)}; }
Edit Documents::later_edits() const { return with_later_edits({}); }
Edit Documents::everything() const { return with_later_edits(good_); }

}  // namespace magnetar::live
