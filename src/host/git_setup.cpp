#include "host/git_setup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <reproc++/drain.hpp>
#include <reproc++/run.hpp>

#include "core/files.hpp"
#include "project/asset_index.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

bool add_lines(const fs::path& file, const std::vector<std::string>& lines,
               Diagnostics& diagnostics) {
  std::error_code ignored;
  const bool is_there = fs::exists(fs::symlink_status(file, ignored));
  auto bytes = is_there ? read_bytes(file) : "";
  // PowerShell writes UTF-16, which git does not read.
  if (bytes && bytes->contains('\0')) bytes = read_text(file);
  const auto added = bytes.and_then([&](const std::string& old) {
    std::string text = old;
    for (const std::string& wanted : lines) {
      const auto is_it = [&](const auto& line) {
        return std::string_view(line) == wanted || std::string_view(line) == wanted + '\r';
      };
      if (std::ranges::any_of(old | std::views::split('\n'), is_it)) continue;
      text += fmt::format("{}{}\n", text.empty() || text.ends_with('\n') ? "" : "\n", wanted);
    }
    return text == old ? std::expected<void, std::string>() : write_atomically(file, text);
  });
  if (!added) diagnostics.error({file.string()}, added.error());
  return added.has_value();
}

// The error is what git said.
std::expected<void, std::string> git(const fs::path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "-C", folder.string()});
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.err.type = reproc::redirect::stdout_;
  std::string said;
  const auto [status, error] =
      reproc::run(words, options, reproc::sink::string(said), reproc::sink::null);
  if (error) return std::unexpected("git cannot be run: " + error.message());
  if (status != 0) return std::unexpected("git says: " + said.substr(0, said.find('\n')));
  return {};
}

// For the shell, to which git hands both commands. It first fills in a driver's percent signs.
std::string spelling_of(const fs::path& program, bool is_in_driver) {
  std::string word = "'";
  for (const char c : program.native()) {
    if (c == '\'') word += R"('\')";
    if (c == '%' && is_in_driver) word += c;
    word += c;
  }
  return word + '\'';
}

}  // namespace

bool add_git_files(const fs::path& folder, Diagnostics& diagnostics) {
  std::vector<std::string> attributes;
  attributes.reserve(asset_kind_count);
  for (std::size_t i = 0; i < asset_kind_count; ++i) {
    attributes.push_back(
        fmt::format("*{} merge=magnetar diff=magnetar", suffix_of(static_cast<AssetKind>(i))));
  }
  return add_lines(folder / ".gitignore", {".magnetar/", ".saves/"}, diagnostics) &&
         add_lines(folder / ".gitattributes", attributes, diagnostics);
}

void set_up_git(const fs::path& folder, const fs::path& program, Diagnostics& diagnostics) {
  std::error_code ignored;
  const fs::path quick = program.parent_path() / "magnetar-merge";
  const std::string engine = spelling_of(program, true);
  const std::string driver = fs::exists(quick, ignored)
                                 ? spelling_of(quick, true) + ' ' + engine + " %P %O %A %B"
                                 : engine + " merge --name=%P -- %O %A %B";
  const std::pair<const char*, std::string> settings[] = {
      {"merge.magnetar.name", "Magnetar's assets"},
      {"merge.magnetar.driver", driver},
      {"diff.magnetar.command", spelling_of(program, false) + " git-diff --"}};
  for (const auto& [key, value] : settings) {
    if (const auto done = git(folder, {"config", "--local", "--replace-all", key, value}); !done) {
      return diagnostics.error({folder.string()}, done.error(),
                               "the project must be in a git repository; `git init` makes one");
    }
  }
  add_git_files(folder, diagnostics);
}

}  // namespace magnetar::host
