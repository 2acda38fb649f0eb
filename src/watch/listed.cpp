#include "watch/listed.hpp"

#include <fmt/format.h>

#include "core/one_line.hpp"

namespace magnetar::watch {
namespace {

constexpr std::size_t most_listed = 3;

}  // namespace

std::string listed(const std::set<std::string>& names) {
  std::string text;
  for (std::size_t count = 0; const std::string& name : names) {
    if (++count == most_listed && names.size() > most_listed) {
      text += fmt::format(" and {} more", names.size() - count + 1);
      break;
    }
    text += (count == 1 ? "" : count == names.size() ? " and " : ", ") + name;
  }
  text = as_one_line(text);
  text.pop_back();
  return text;
}

}  // namespace magnetar::watch
