#include "core/git_traces.hpp"

#include <initializer_list>

namespace magnetar {
namespace {

// The offset of the first line that starts with one of `markers`, as a word of its own.
std::optional<std::size_t> find_marker(std::string_view text,
                                       std::initializer_list<std::string_view> markers) {
  for (const std::string_view marker : markers) {
    for (auto at = text.find(marker); at != text.npos; at = text.find(marker, at + marker.size())) {
      const std::string_view next = text.substr(at + marker.size(), 1);
      if ((at == 0 || text[at - 1] == '\n') && next.find_first_not_of(" \r\n") == next.npos) {
        return at;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> find_conflict_marker(std::string_view text) {
  return find_marker(text, {"<<<<<<<", ">>>>>>>"});
}

std::optional<std::size_t> find_conflict_divider(std::string_view text) {
  return find_marker(text, {"|||||||", "======="});
}

}  // namespace magnetar
