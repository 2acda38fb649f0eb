// The formats are those of freedesktop.org: Desktop Entry, Icon Theme and MIME Applications.

#include "host/desktop_entry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/ascii.hpp"
#include "core/files.hpp"
#include "core/utf8.hpp"
#include "project/user_folder.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry = R"([Desktop Entry]
Type=Application
Name=Magnetar
GenericName=Game Editor
Comment=Make games with blueprints and C++
Exec={} edit -- %u
Icon=magnetar
Terminal=false
Categories=Development;IDE;
Keywords=game;engine;blueprint;
MimeType=x-scheme-handler/magnetar;
StartupWMClass=magnetar
)";

constexpr std::string_view icon = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
  <rect x="2" y="2" width="60" height="60" rx="13" fill="#1e2128"/>
  <g fill="none" stroke="#5b9dff" stroke-width="3.5">
    <rect x="11" y="15" width="15" height="13" rx="3"/>
    <rect x="38" y="36" width="15" height="13" rx="3"/>
    <path d="M26 21.5C36 21.5 28 42.5 38 42.5"/>
  </g>
</svg>
)";

constexpr std::string_view defaults_heading = "[Default Applications]";
constexpr std::string_view link_key = "x-scheme-handler/magnetar";
constexpr std::string_view entry_name = "magnetar.desktop";

struct Places {
  fs::path data = user_folder("XDG_DATA_HOME", ".local/share");
  fs::path config = user_folder("XDG_CONFIG_HOME", ".config");
  fs::path entry = data / "applications" / entry_name;
  fs::path icon = data / "icons/hicolor/scalable/apps/magnetar.svg";
  fs::path associations = config / "mimeapps.list";
};

// The file's reader takes one level of backslashes off, and the command's reader another.
std::string as_argument(std::string_view text) {
  std::string spelt;
  for (const char letter : text) {
    if (letter == '\\') spelt += R"(\\\)";
    if (letter == '"' || letter == '`' || letter == '$') spelt += R"(\\)";
    spelt += letter;
  }
  // Some desktops take quotes for a part of the program's name.
  return text.find_first_of(" \"'\\><~|&;$*?#()`") == std::string_view::npos ? spelt
                                                                             : '"' + spelt + '"';
}

std::string_view trimmed(std::string_view text) { return ascii::trimmed(text, " \t\r\n"); }

// Every other line stays as it is.
std::string with_link_handler(std::string_view text, bool is_wanted) {
  const std::string wanted = fmt::format("{}={};\n", link_key, entry_name);
  std::string changed;
  bool is_in_defaults = false;
  bool is_missing = is_wanted;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const bool is_handler = is_in_defaults && trimmed(line.substr(0, line.find('='))) == link_key;
    if (is_handler && (is_wanted || line.contains(entry_name))) continue;
    changed += line;
    if (is_wanted && !changed.ends_with('\n')) changed += '\n';
    if (trimmed(line).starts_with('[')) is_in_defaults = trimmed(line) == defaults_heading;
    if (is_in_defaults && std::exchange(is_missing, false)) changed += wanted;
  }
  return is_missing ? fmt::format("{}{}\n{}", changed, defaults_heading, wanted) : changed;
}

bool write(const fs::path& file, std::string_view text, Diagnostics& diagnostics) {
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  const auto written = write_atomically(file, text);
  if (!written) diagnostics.error({file}, "it " + written.error());
  return written.has_value();
}

void set_link_handler(const fs::path& file, bool is_wanted, Diagnostics& diagnostics) {
  std::error_code ignored;
  const auto text = fs::exists(file, ignored) ? read_bytes(file) : "";
  if (!text) return diagnostics.error({file}, "it " + text.error());
  if (const std::string changed = with_link_handler(*text, is_wanted); changed != *text)
    write(file, changed, diagnostics);
}

bool has_home(const Places& places, Diagnostics& diagnostics) {
  if (!places.data.empty() && !places.config.empty()) return true;
  diagnostics.error({"magnetar"}, "there is no home folder to keep a desktop entry in", "set HOME");
  return false;
}

}  // namespace

void install_desktop_entry(const fs::path& program, Diagnostics& diagnostics) {
  const Places places;
  if (!has_home(places, diagnostics)) return;
  const auto is_unfit = [](unsigned char letter) {
    return letter < ' ' || letter == '=' || letter == '%';
  };
  if (utf8::find_invalid(program.native()) || std::ranges::any_of(program.native(), is_unfit)) {
    return diagnostics.error({program},
                             "a desktop cannot start a program whose path has =, %, a control "
                             "character or bytes that are no UTF-8",
                             "move the engine to another folder");
  }
  if (write(places.icon, icon, diagnostics) &&
      write(places.entry, fmt::format(entry, as_argument(program.native())), diagnostics))
    set_link_handler(places.associations, true, diagnostics);
}

void remove_desktop_entry(Diagnostics& diagnostics) {
  const Places places;
  if (!has_home(places, diagnostics)) return;
  set_link_handler(places.associations, false, diagnostics);
  for (const fs::path& file : {places.entry, places.icon}) {
    std::error_code error;
    if (fs::remove(file, error); error)
      diagnostics.error({file}, "it cannot be removed: " + error.message());
  }
}

}  // namespace magnetar::host
