#include "authoring/search/search_index.hpp"

#include <algorithm>
#include <ranges>

namespace magnetar::authoring {
namespace {

constexpr double no_match = -1e9;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// "Event BeginPlay" as " event begin play". What is typed is not split at its capitals.
std::string words_in(std::string_view text, bool splits_case) {
  std::string words = " ";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool parts = std::string_view(" _.:").contains(c);
    const bool starts = splits_case && i > 0 && is_upper(c) && is_lower(text[i - 1]);
    if ((parts || starts) && words.back() != ' ') words += ' ';
    if (!parts) words += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (words.size() > 1 && words.back() == ' ') words.pop_back();
  return words;
}

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

// The letters in order, from the start of a word on. Each gap costs, and more within a word.
double score_with_gaps(std::string_view words, std::string_view word) {
  std::size_t at = words.find(word.substr(0, 2));
  if (at == std::string_view::npos) return no_match;
  double score = 40;
  for (const char letter : word.substr(2)) {
    const std::size_t next = words.find(letter, ++at + 1);
    if (next == std::string_view::npos) return no_match;
    if (next != at + 1) score -= words[next - 1] == ' ' ? 3 : 9;
    at = next - 1;
  }
  return score > 0 ? score : no_match;
}

// `word` has its leading space.
double score_in(std::string_view words, std::string_view letters, std::string_view word) {
  if (const std::size_t at = words.find(word); at != std::string_view::npos) {
    const std::size_t end = at + word.size();
    return (end == words.size() || words[end] == ' ' ? 100 : 80) + (at == 0 ? 10 : 0);
  }
  return letters.contains(word.substr(1)) ? 50 : score_with_gaps(words, word);
}

}  // namespace

SearchIndex::SearchIndex(std::vector<Choice> choices) : choices_(std::move(choices)) {
  entries_.reserve(choices_.size());
  for (const Choice& choice : choices_) {
    Entry& entry = entries_.emplace_back();
    const auto add = [&](std::string_view name) {
      std::string words = words_in(name, true);
      entry.names.push_back({words, without_spaces(words)});
    };
    add(choice.title);
    for (const auto alias : choice.aliases | std::views::split('|')) add(std::string_view(alias));
    entry.detail = words_in(choice.detail, true);
  }
}

double SearchIndex::score(const Entry& entry, const Name& query,
                          std::span<const std::string> words) {
  double best = no_match;
  for (const Name& name : entry.names) {
    double sum = &name == entry.names.data() ? 10 : 0;
    for (const std::string& word : words) {
      const double own = score_in(name.words, name.letters, word);
      sum += own != no_match ? own : entry.detail.contains(word) ? 25 : no_match;
    }
    if (name.letters == query.letters) sum = std::max(sum, 0.0) + 500;
    if (sum > 0 && name.letters.starts_with(query.letters)) sum += 40;
    best = std::max(best, sum - 0.7 * static_cast<double>(name.letters.size()));
  }
  return best;
}

std::vector<std::uint32_t> SearchIndex::search(std::string_view query) const {
  const Name typed{words_in(query, false), without_spaces(words_in(query, false))};
  std::vector<std::string> words;
  for (const auto word : typed.words | std::views::split(' ')) {
    if (!word.empty()) words.push_back(" " + std::string(std::string_view(word)));
  }
  std::vector<std::pair<double, std::uint32_t>> ranked;
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    const double match = words.empty() ? 0 : score(entries_[i], typed, words);
    if (match > no_match / 2) ranked.emplace_back(-match - choices_[i].favour, i);
  }
  std::ranges::sort(ranked);
  return {std::from_range, ranked | std::views::values};
}

}  // namespace magnetar::authoring
