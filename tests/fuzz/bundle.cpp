#include "fuzz/bundle.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/files.hpp"
#include "support/paths.hpp"

namespace magnetar::testing::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marker = "\n-- ";

}  // namespace

Bundle unbundle(std::string_view input) {
  const std::string text = '\n' + std::string(input);
  Bundle files;
  for (bool is_first = true; const auto range : std::views::split(text, marker)) {
    const std::string_view part(range);
    if (std::exchange(is_first, false) && part.empty()) continue;
    const std::size_t end = std::min(part.find('\n'), part.size());
    files.emplace_back(std::string(part.substr(0, end)),
                       std::string(part.substr(std::min(end + 1, part.size()))));
  }
  return files;
}

std::string bundle(const Bundle& files) {
  std::string text;
  for (const auto& [name, bytes] : files) {
    if (!name.empty() || !text.empty()) text.append(marker).append(name);
    text.append(1, '\n').append(bytes);
  }
  return text.erase(0, 1);
}

Bundle files_in(const fs::path& path, std::string_view ending) {
  const fs::path root = MAGNETAR_SOURCE_FOLDER / path;
  std::set<fs::path> found;
  if (fs::is_directory(root)) {
    for (fs::recursive_directory_iterator entry(root); entry != std::default_sentinel; ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file() && entry->path().string().ends_with(ending)) {
        found.insert(entry->path());
      }
    }
  } else {
    found.insert(root);
  }
  Bundle files;
  for (const fs::path& file : found) files.emplace_back(file.filename(), read_bytes(file).value());
  return files;
}

std::vector<std::string> bytes_in(const fs::path& path, std::string_view ending) {
  return files_in(path, ending) | std::views::transform(&File::bytes) |
         std::ranges::to<std::vector>();
}

std::vector<std::string> kept_seeds(std::string_view target) {
  const fs::path folder = fs::path(MAGNETAR_SOURCE_FOLDER "/tests/fuzz/seeds") / target;
  return fs::exists(folder) ? bytes_in(folder) : std::vector<std::string>();
}

std::vector<std::string> words_in(const std::vector<std::string>& sources) {
  constexpr std::size_t longest = 60;
  std::set<std::string> words;
  for (const std::string& source : sources) {
    for (const std::string& code : bytes_in("src/" + source, "pp")) {
      for (const auto line : std::views::split(code, '\n')) {
        if (std::string_view(line).starts_with("#include")) continue;
        for (const auto range :
             line | std::views::split('"') | std::views::drop(1) | std::views::stride(2)) {
          const std::string_view word(range);
          const auto is_plain = [](char letter) { return letter > ' ' && letter != '\\'; };
          if (!word.empty() && word.size() <= longest && std::ranges::all_of(word, is_plain))
            words.emplace(word);
        }
      }
    }
  }
  return {words.begin(), words.end()};
}

}  // namespace magnetar::testing::fuzz
