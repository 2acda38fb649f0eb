#include "fuzz/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace magnetar::testing::fuzz {
namespace {

std::vector<Target>& all() {
  static std::vector<Target> added;
  return added;
}

}  // namespace

bool add(Target target) {
  all().push_back(std::move(target));
  std::ranges::sort(all(), {}, &Target::name);
  return true;
}

const std::vector<Target>& targets() { return all(); }

void promise(bool is_kept, std::string_view what, std::string_view details) {
  if (!is_kept) throw std::logic_error(fmt::format("it is not so that {}\n{}", what, details));
}

}  // namespace magnetar::testing::fuzz
