#include "authoring/documents/delta.hpp"

#include <algorithm>
#include <unordered_map>

namespace magnetar::authoring {
namespace {

std::string_view line_at(std::string_view text, std::size_t start) {
  return text.substr(start, std::min(text.find('\n', start), text.size() - 1) + 1 - start);
}

}  // namespace

Delta Delta::between(std::string_view from, std::string_view to) {
  // Most edits are to a few lines, so only what lies between the first and the last is looked at.
  const std::size_t same = std::ranges::mismatch(from, to).in1 - from.begin();
  const std::size_t head = from.substr(0, same).rfind('\n') + 1;
  std::size_t tail = std::mismatch(from.rbegin(), from.rend() - static_cast<std::ptrdiff_t>(head),
                                   to.rbegin(), to.rend() - static_cast<std::ptrdiff_t>(head))
                         .first -
                     from.rbegin();
  tail -= tail == 0 ? 0 : line_at(from, from.size() - tail).size();
  from.remove_suffix(tail);
  to.remove_suffix(tail);

  std::unordered_map<std::string_view, std::size_t> starts;
  for (std::size_t at = head; at < from.size(); at += line_at(from, at).size())
    starts.emplace(line_at(from, at), at);

  Delta delta{{Piece{0, head}}};
  for (std::size_t at = head; at < to.size();) {
    const std::string_view line = line_at(to, at);
    at += line.size();
    Piece& last = delta.pieces.back();
    if (last.added.empty() && from.substr(last.start + last.length).starts_with(line)) {
      last.length += line.size();
    } else if (const auto found = starts.find(line); found != starts.end()) {
      delta.pieces.push_back({found->second, line.size()});
    } else {
      last.added += line;
    }
  }
  if (tail > 0) delta.pieces.push_back({from.size(), tail});
  return delta;
}

std::optional<std::string> Delta::apply(std::string_view from) const {
  std::string text;
  for (const Piece& piece : pieces) {
    if (piece.start > from.size() || piece.length > from.size() - piece.start) return std::nullopt;
    text.append(from.substr(piece.start, piece.length)).append(piece.added);
  }
  return text;
}

}  // namespace magnetar::authoring
