#include "host/plugin/build_log.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <ranges>
#include <set>

#include "core/files.hpp"
#include "core/utf8.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

// Takes ":12" off the end.
std::uint32_t take_number(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  if (colon == std::string_view::npos) return 0;
  std::uint32_t number = 0;
  const char* end = place.data() + place.size();
  const auto [stop, error] = std::from_chars(&place[colon] + 1, end, number);
  if (error != std::errc() || stop != end) return 0;
  place = place.substr(0, colon);
  return number;
}

// The compiler counts a column in bytes.
std::uint32_t in_characters(const fs::path& file, std::uint32_t line, std::uint32_t column) {
  std::error_code ignored;
  const std::string bytes = is_regular_file(file, ignored) ? read_bytes(file).value_or("") : "";
  auto lines = bytes | std::views::split('\n') | std::views::drop(line - 1);
  if (lines.empty() || lines.front().size() + 1 < column) return column;
  std::string_view before = std::string_view(lines.front()).substr(0, column - 1);
  if (before.starts_with(utf8::byte_order_mark)) before.remove_prefix(utf8::byte_order_mark.size());
  return static_cast<std::uint32_t>(utf8::count_characters(before)) + 1;
}

class LogReader {
 public:
  LogReader(fs::path root, fs::path source) : root_(std::move(root)), source_(std::move(source)) {}

  void read(std::string_view line) {
    if (is_in_cmake_message_ && (line.empty() || line.starts_with(' '))) return add_text(line);
    is_in_cmake_message_ = line.starts_with("CMake Error");
    if (is_in_cmake_message_) return start_cmake_message(line);
    if (line.starts_with(' ')) return read_indented(line);

    if (const auto note = split(line, ": note: ")) return move_into_project(note->location);
    for (const std::string_view mark : {": error: ", ": fatal error: ", ": warning: "}) {
      std::optional<Diagnostic> message = split(line, mark);
      if (!message) continue;
      if (mark.contains("warning")) message->severity = Severity::warning;
      return found.push_back(std::move(*message));
    }
    if (line.contains(": multiple definition of ") || line.contains(": cannot find "))
      found.push_back({Severity::error, {}, std::string(line)});
  }

  std::vector<Diagnostic> found;

 private:
  [[nodiscard]] Location location_of(std::string_view place) const {
    const std::uint32_t last = take_number(place);
    const std::uint32_t first = take_number(place);
    if (last == 0) return {};
    const fs::path file = (source_ / place).lexically_normal();
    const fs::path within = file.lexically_relative(root_);
    return {
        within.empty() || *within.begin() == ".." ? file : within,
        first != 0 ? TextPosition{first, in_characters(file, first, last)} : TextPosition{last}};
  }

  [[nodiscard]] std::optional<Diagnostic> split(std::string_view line,
                                                std::string_view mark) const {
    const std::size_t at = line.find(mark);
    if (at == std::string_view::npos) return std::nullopt;
    return Diagnostic{Severity::error, location_of(line.substr(0, at)),
                      std::string(line.substr(at + mark.size()))};
  }

  // An error inside the engine's templates is put where the project uses them.
  void move_into_project(const Location& place) {
    if (!found.empty() && found.back().location.file.starts_with('/') && !place.file.empty() &&
        !place.file.starts_with('/') && !place.file.starts_with('.')) {
      found.back().location = place;
    }
  }

  // "  CMakeLists.txt:5 (magnetar_plugin)", in a call stack. The compiler's quotations have a bar.
  void read_indented(std::string_view line) {
    if (line.contains('|') || !line.ends_with(')') || !line.starts_with("  ")) return;
    move_into_project(location_of(line.substr(2, line.rfind(" (") - 2)));
  }

  // "CMake Error at FILE:LINE (command):" or "CMake Error: text", with indented text below.
  void start_cmake_message(std::string_view line) {
    constexpr std::string_view placed = "CMake Error at ";
    found.emplace_back();
    if (line.starts_with(placed) && line.ends_with(':')) {
      line.remove_prefix(placed.size());
      line.remove_suffix(1);
      found.back().location =
          location_of(line.ends_with(')') ? line.substr(0, line.rfind(" (")) : line);
    } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
      add_text(line.substr(colon + 1));
    }
  }

  void add_text(std::string_view line) {
    std::string& message = found.back().message;
    for (const auto word : line | std::views::split(' ')) {
      if (word.empty()) continue;
      if (!message.empty()) message += ' ';
      message.append_range(word);
    }
  }

  fs::path root_;
  fs::path source_;
  bool is_in_cmake_message_ = false;
};

}  // namespace

std::vector<Diagnostic> read_build_log(std::string_view log, const fs::path& root,
                                       const fs::path& source) {
  LogReader reader(root, source);
  for (const auto line : log | std::views::split('\n')) reader.read(std::string_view(line));
  // A header's error comes again for each file that includes it.
  std::set<std::string> seen;
  std::erase_if(reader.found,
                [&](const Diagnostic& one) { return !seen.insert(to_text(one)).second; });
  return std::move(reader.found);
}

}  // namespace magnetar::host
