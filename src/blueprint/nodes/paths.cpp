#include "blueprint/nodes/paths.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "blueprint/nodes/text/text_builder.hpp"
#include "blueprint/nodes/text/unicode.hpp"
#include "core/ascii.hpp"
#include "core/utf8.hpp"

// std::filesystem::path would do most of this, but it reads "saves/" as having no name, and lets
// "/etc" replace the folder that it is joined to.
namespace magnetar::nodes {
namespace {

using Names = std::vector<std::string_view>;

std::string_view without_last_slashes(std::string_view path) {
  return path.substr(0, path.find_last_not_of('/') + 1);
}

std::string_view last_name(std::string_view path) {
  path = without_last_slashes(path);
  return path.substr(path.rfind('/') + 1);
}

// Dots at the start, as in ".gitignore" or "..", begin no extension.
std::string_view stem_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot != name.npos && dot > name.find_first_not_of('.') ? name.substr(0, dot) : name;
}

// Any ".." that is left comes first.
Names normal_names(std::string_view path) {
  const bool is_absolute = path_is_absolute(path);
  Names names;
  while (!path.empty()) {
    const std::string_view name = ascii::take_until(path, '/');
    if (name.empty() || name == ".") continue;
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (name != ".." || !is_absolute) {
      names.push_back(name);
    }
  }
  return names;
}

String path_of(const Names& names, bool is_absolute) {
  if (names.empty()) return is_absolute ? "/" : ".";
  TextBuilder result;
  for (const std::string_view name : names) {
    if (is_absolute || !result.empty()) result.add("/");
    result.add(name);
  }
  return result.finish();
}

std::optional<Names> way_to(std::string_view path, std::string_view folder) {
  if (path_is_absolute(path) != path_is_absolute(folder)) return std::nullopt;
  const Names to = normal_names(path);
  const Names from = normal_names(folder);
  const auto [down, up] = std::ranges::mismatch(to, from);
  // The way back from ".." is a name that the text does not give.
  if (up != from.end() && *up == "..") return std::nullopt;
  Names way(static_cast<std::size_t>(from.end() - up), "..");
  way.insert(way.end(), down, to.end());
  return way;
}

// Windows takes these for devices, whatever their extension.
bool is_device_name(std::string_view name) {
  std::string_view stem = unicode::trim_right(ascii::take_until(name, '.'));
  const auto is_stem = [&](std::string_view device) {
    return ascii::equal_ignoring_case(stem, device);
  };
  if (stem.size() == 4 && ascii::is_digit(stem.back())) {
    stem.remove_suffix(1);
    return is_stem("com") || is_stem("lpt");
  }
  return std::ranges::any_of(std::array{"con", "prn", "aux", "nul"}, is_stem);
}

}  // namespace

String path_join(std::string_view folder, std::string_view path) {
  if (folder.empty() || path.empty()) return folder.empty() ? path : folder;
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  return TextBuilder::join(without_last_slashes(folder), "/", path);
}

Array<String> path_split(std::string_view path) {
  Array<String> names;
  if (path_is_absolute(path)) names.push("/");
  while (!path.empty()) {
    if (const std::string_view name = ascii::take_until(path, '/'); !name.empty()) names.push(name);
  }
  return names;
}

String path_normalize(std::string_view path) {
  return path_of(normal_names(path), path_is_absolute(path));
}

String path_parent(std::string_view path) {
  const std::string_view whole = without_last_slashes(path);
  const std::string_view parent =
      without_last_slashes(whole.substr(0, whole.size() - last_name(path).size()));
  return parent.empty() && path_is_absolute(path) ? "/" : parent;
}

String path_file_name(std::string_view path) { return last_name(path); }
String path_stem(std::string_view path) { return stem_of(last_name(path)); }

String path_extension(std::string_view path) {
  const std::string_view name = last_name(path);
  return name.substr(std::min(stem_of(name).size() + 1, name.size()));
}

String path_with_extension(std::string_view path, std::string_view extension) {
  const std::string_view name = last_name(path);
  if (name.empty() || name == "." || name == "..") return path;
  path = without_last_slashes(path);
  path.remove_suffix(name.size() - stem_of(name).size());
  ascii::take(extension, ".");
  return TextBuilder::join(path, extension.empty() ? "" : ".", extension);
}

bool path_is_absolute(std::string_view path) { return path.starts_with('/'); }

String path_relative(std::string_view path, std::string_view folder, Out<bool> success) {
  const std::optional<Names> way = way_to(path, folder);
  success = way.has_value();
  return way ? path_of(*way, false) : String();
}

bool path_is_inside(std::string_view path, std::string_view folder) {
  const std::optional<Names> way = way_to(path, folder);
  return way && (way->empty() || way->front() != "..");
}

String safe_file_name(std::string_view text) {
  constexpr std::size_t longest_name = 255;
  text = unicode::trim(text);
  std::string name = is_device_name(text) ? "_" : "";
  while (!text.empty()) {
    const std::string_view character = unicode::take_character(text);
    if (name.size() + character.size() > longest_name) break;
    for (std::string_view rest = character; !rest.empty();) {
      const char32_t code = unicode::take_code(rest);
      const bool is_banned =
          utf8::is_control(code) || std::u32string_view(UR"(<>:"/\|?*)").contains(code);
      utf8::append(name, is_banned ? U'_' : code);
    }
  }
  if (name.empty()) return "_";
  // Windows drops these from the end, and this also sees to "." and "..".
  if (name.back() == '.' || name.back() == ' ') name.back() = '_';
  return std::string_view(name);
}

}  // namespace magnetar::nodes
