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
  std::unordered_map<std::string_view, std::size_t> starts;
  for (std::size_t at = 0; at < from.size(); at += line_at(from, at).size())
    starts.emplace(line_at(from, at), at);

  Delta delta{{Piece()}};
  for (std::size_t at = 0; at < to.size();) {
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
