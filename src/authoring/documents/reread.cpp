// It guesses at the structure from the indentation, and then checks the result by writing it.

#include "authoring/documents/reread.hpp"

#include <algorithm>
#include <ranges>

#include "json/canonical.hpp"

namespace magnetar::authoring {
namespace {

constexpr std::size_t most_members = 100;

std::size_t line_before(std::string_view text, std::size_t start) {
  return start < 2 ? 0 : text.rfind('\n', start - 2) + 1;
}
std::size_t line_after(std::string_view text, std::size_t start) {
  return std::min(text.find('\n', start), text.size() - 1) + 1;
}
std::size_t indent_at(std::string_view text, std::size_t start) {
  return std::min(text.find_first_not_of(' ', start), text.size()) - start;
}

// Whether a member at that depth starts on the line, or what holds those members ends or starts
// there.
bool is_boundary(std::string_view text, std::size_t start, std::size_t indent) {
  const std::size_t own = indent_at(text, start);
  return own < indent || (own == indent && text.substr(start + own).starts_with('"'));
}

std::optional<Json> members_in(std::string_view lines) {
  return parse_json("{\n" + std::string(lines) + "}");
}

}  // namespace

bool reread(Json& root, std::string_view before, std::string_view after) {
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  std::size_t start = before.substr(0, same).rfind('\n') + 1;
  const auto tail =
      static_cast<std::size_t>(std::ranges::mismatch(before.substr(start) | std::views::reverse,
                                                     after.substr(start) | std::views::reverse)
                                   .in1 -
                               before.rbegin());
  if (start == 0 || tail == 0) return false;
  std::size_t end = line_after(before, before.size() - tail);
  const auto end_in_after = [&] { return after.size() - (before.size() - end); };

  std::size_t indent = SIZE_MAX;
  for (const std::string_view lines :
       {before.substr(start, end - start), after.substr(start, end_in_after() - start)}) {
    for (std::size_t at = 0; at < lines.size(); at = line_after(lines, at))
      indent = std::min(indent, indent_at(lines, at));
  }
  if (indent < 4) return false;
  while (start > 0 && !(is_boundary(before, start, indent) && is_boundary(after, start, indent)))
    start = line_before(before, start);
  while (end < before.size() && !is_boundary(before, end, indent)) end = line_after(before, end);
  const std::optional<Json> old = members_in(before.substr(start, end - start));
  std::optional<Json> fresh = members_in(after.substr(start, end_in_after() - start));
  if (!old || !fresh || old->items.empty() || fresh->items.size() > most_members) return false;

  Path path;
  for (std::size_t at = start; indent > 2 && at > 0;) {
    at = line_before(before, at);
    if (indent_at(before, at) >= indent) continue;
    indent = indent_at(before, at);
    const std::optional<Json> opening =
        members_in(std::string(before.substr(at, line_after(before, at) - at)) + "}");
    if (!opening || opening->items.empty()) return false;
    path.insert(path.begin(), opening->items[0].key);
  }
  Json* holder = find(root, path);
  if (holder == nullptr) return false;
  std::vector<Json>& members = holder->items;
  const auto first = std::ranges::find(members, old->items[0].key, &Json::key);
  if (members.end() - first < std::ssize(old->items)) return false;
  const auto place = members.erase(first, first + std::ssize(old->items));
  if (std::ranges::any_of(fresh->items,
                          [&](const Json& member) { return holder->find(member.key) != nullptr; }))
    return false;
  members.insert_range(place, fresh->items | std::views::as_rvalue);
  return json::write_canonical(root) == after;
}

}  // namespace magnetar::authoring
