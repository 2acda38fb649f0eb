#include "import/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/git_traces.hpp"
#include "core/sha256.hpp"
#include "core/spelling.hpp"

namespace magnetar::import {
namespace {

namespace fs = std::filesystem;

std::string without_escapes(std::string_view name) {
  std::string plain;
  for (std::size_t i = 0; i < name.size(); ++i) {
    std::uint8_t byte = 0;
    const char* digits = name.data() + i + 1;
    const bool is_escape = name[i] == '%' && i + 2 < name.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += is_escape ? static_cast<char>(byte) : name[i];
    if (is_escape) i += 2;
  }
  return plain;
}

// A path from the root, or a drive, is that of the machine on which the model was made.
std::vector<fs::path> spellings_of(std::string_view name, const fs::path& folder) {
  std::vector<fs::path> whole;
  std::vector<fs::path> last_parts;
  for (std::string text : {without_escapes(name), std::string(name)}) {
    std::ranges::replace(text, '\\', '/');
    const fs::path path = text;
    if (path.is_relative() && !text.contains(":/")) whole.push_back(folder / path);
    last_parts.push_back(folder / path.filename());
    last_parts.push_back(folder / "textures" / path.filename());
  }
  whole.append_range(last_parts);
  return whole;
}

}  // namespace

std::string Sources::read_main() { return read_at(main_.filename()); }

Sources::File Sources::read(std::string_view name, const fs::path& folder) {
  const std::optional<fs::path> path = find(name, folder);
  if (!path) throw Refusal("does not exist", "add the file to the project, or correct its name");
  return {*path, read_at(*path)};
}

bool Sources::has(std::string_view name) { return find(name, {}).has_value(); }

std::optional<fs::path> Sources::find(std::string_view name, const fs::path& folder) {
  for (const fs::path& spelling : spellings_of(name, folder)) {
    const std::optional<fs::path> found = in_any_case(spelling);
    if (found != spelling) receipt.inputs.push_back({spelling.string()});
    if (found) return found;
  }
  return std::nullopt;
}

std::optional<fs::path> Sources::in_any_case(const fs::path& path) const {
  const fs::path root = main_.parent_path().empty() ? "." : main_.parent_path();
  std::vector<fs::path> found = find_in_any_spelling(root, path);
  std::erase_if(found, [&](const fs::path& one) {
    std::error_code ignored;
    return fs::is_directory(root / one, ignored);
  });
  if (found.size() <= 1) return found.empty() ? std::nullopt : std::optional(found[0]);
  throw Refusal(fmt::format("could be '{}' or '{}'", found[0].string(), found[1].string()),
                "write the name in the letter case of one, or delete the other");
}

std::string Sources::read_at(const fs::path& path) {
  auto bytes = frame::read_input(main_.parent_path() / path);
  if (!bytes) throw Refusal(bytes.error(), "");
  receipt.inputs.push_back({path.string(), sha256(*bytes)});
  if (bytes->empty()) throw Refusal("is empty");
  if (is_lfs_pointer(*bytes)) throw Refusal(lfs_pointer_phrase, "");
  return std::move(*bytes);
}

void Sources::warning(std::string message, std::string hint) {
  note({Severity::warning, std::move(message), std::move(hint)});
}

void Sources::error(std::string message, std::string hint) {
  note({Severity::error, std::move(message), std::move(hint)});
}

bool Sources::has_errors() const {
  return std::ranges::contains(receipt.notes, Severity::error, &frame::Receipt::Note::severity);
}

void Sources::note(frame::Receipt::Note note) {
  if (!std::ranges::contains(receipt.notes, note.message, &frame::Receipt::Note::message)) {
    receipt.notes.push_back(std::move(note));
  }
}

}  // namespace magnetar::import
