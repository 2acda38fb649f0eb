#include "core/spelling.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <memory>

#include "core/ascii.hpp"

namespace magnetar {
namespace {

namespace fs = std::filesystem;

// What is not UTF-8 keeps its bytes.
std::string respelt(std::string name, int options) {
  std::ranges::replace(name, '\\', '/');
  if (std::ranges::all_of(name, ascii::includes)) return name;
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  return size < 0 ? name : std::string(mapped, mapped + size);
}

std::vector<fs::path> entries_like(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return {name};
  const std::string wanted = caseless_spelling(name.native());
  std::vector<fs::path> found;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path other = entry->path().filename();
    if (other != name && caseless_spelling(other.native()) == wanted) found.push_back(other);
  }
  const auto is_in_same_case = [&](const fs::path& other) {
    return plain_spelling(other.native()) == plain_spelling(name.native());
  };
  if (std::ranges::any_of(found, is_in_same_case))
    std::erase_if(found, std::not_fn(is_in_same_case));
  return found;
}

}  // namespace

std::string plain_spelling(std::string_view name) { return respelt(std::string(name), 0); }

std::string caseless_spelling(std::string_view name) {
  return respelt(ascii::lower_case(name), UTF8PROC_CASEFOLD);
}

bool has_suffix(std::string_view name, std::string_view suffix) {
  return name.size() > suffix.size() &&
         ascii::equal_ignoring_case(name.substr(name.size() - suffix.size()), suffix);
}

std::vector<fs::path> find_in_any_spelling(const fs::path& folder, const fs::path& path) {
  // Or a path that goes in and out of folders could mean ever more.
  constexpr std::size_t most_meanings = 8;
  std::vector<fs::path> found(1);
  for (const fs::path& part : path) {
    std::vector<fs::path> longer;
    for (const fs::path& start : found) {
      for (const fs::path& entry : entries_like(folder / start, part))
        longer.push_back(start / entry);
    }
    std::ranges::sort(longer);
    longer.resize(std::min(longer.size(), most_meanings));
    found = std::move(longer);
  }
  return found;
}

std::string_view explain_difference(std::string_view one, std::string_view other) {
  if (plain_spelling(one) != plain_spelling(other)) return "Letter case matters";
  if (one.contains('\\') || other.contains('\\')) return {};
  return "The accents look alike, but are stored differently";
}

}  // namespace magnetar
