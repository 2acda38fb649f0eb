#include "project/renaming_plan.hpp"

#include <algorithm>
#include <ranges>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "project/links.hpp"

namespace magnetar {
namespace {

namespace fs = std::filesystem;

constexpr const char* plan_file = "plan";

// A file's name need not be UTF-8, so each word is ended by a null rather than put in JSON. There
// are four to a step, of which a move's last two are empty.
constexpr std::size_t words_in_step = 4;

RenamingPlan parse_plan(std::string_view bytes) {
  const auto words = bytes | std::views::split('\0') | std::ranges::to<std::vector<std::string>>();
  RenamingPlan plan;
  for (std::size_t i = 0; i + words_in_step < words.size(); i += words_in_step) {
    if (words[i + 2].empty()) {
      plan.moves.emplace_back(words[i], words[i + 1]);
    } else {
      plan.replacements.emplace_back(words[i], words[i + 1], words[i + 2], words[i + 3]);
    }
  }
  return plan;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return exists(symlink_status(path, ignored));
}

class KilledRename {
 public:
  KilledRename(const Target& project, const HeldFolder& folder)
      : project_(project),
        folder_(folder.path()),
        plan_(parse_plan(read_bytes(folder_ / plan_file).value_or(""))) {}

  // It may have come with the project, from anybody.
  [[nodiscard]] bool stays_in_project() const {
    const auto is_sound = [&](const Replacement& one) {
      return is_inside(one.file) && !one.draft.contains('/') && one.draft.ends_with(".new");
    };
    return std::ranges::all_of(plan_.replacements, is_sound) &&
           std::ranges::all_of(plan_.moves, [&](const Move& move) {
             return is_inside(move.from) && is_inside(move.to);
           });
  }

  // Also if its user has put the old files back.
  [[nodiscard]] bool has_changed_nothing() const {
    return !has_moved_any() && std::ranges::all_of(plan_.replacements, [&](const Replacement& one) {
      return digest_of(one.file) == one.before;
    });
  }

  [[nodiscard]] bool is_as_it_was_left() const {
    return std::ranges::all_of(plan_.replacements, [&](const Replacement& one) {
      if (is_there(folder_ / one.draft)) return digest_of(one.file) == one.before;
      return digest_of(one.file) == one.after || has_moved_any();
    });
  }

  [[nodiscard]] bool finish() const try {
    const fs::path& root = project_.root;
    for (const Replacement& one : plan_.replacements) {
      if (!is_inside(one.file)) return false;
      if (is_there(folder_ / one.draft))
        fs::rename(folder_ / one.draft, fs::weakly_canonical(root / one.file));
    }
    for (const Move& move : plan_.moves) {
      if (is_made(move)) continue;
      if (is_there(root / move.to) || !is_inside(move.from) || !is_inside(move.to)) return false;
      fs::create_directories((root / move.to).parent_path());
      fs::rename(root / move.from, root / move.to);
    }
    return true;
  } catch (const fs::filesystem_error&) {
    return false;
  }

 private:
  using Replacement = RenamingPlan::Replacement;
  using Move = RenamingPlan::Move;

  [[nodiscard]] bool is_inside(const std::string& file) const {
    const auto is_hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
    return !file.empty() && !file.starts_with('/') &&
           std::ranges::none_of(fs::path(file), is_hidden) && check_links(project_, file);
  }
  [[nodiscard]] std::string digest_of(const std::string& file) const {
    return sha256(read_bytes(project_.root / file).value_or(""));
  }
  [[nodiscard]] bool is_made(const Move& move) const {
    return !is_there(project_.root / move.from) && is_there(project_.root / move.to);
  }
  [[nodiscard]] bool has_moved_any() const {
    return std::ranges::any_of(plan_.moves, [&](const Move& move) { return is_made(move); });
  }

  const Target& project_;
  fs::path folder_;
  RenamingPlan plan_;
};

}  // namespace

std::expected<void, std::string> RenamingPlan::write(const HeldFolder& folder) const {
  std::string bytes;
  const auto add = [&](const std::array<std::string_view, words_in_step>& words) {
    for (const std::string_view word : words) bytes.append(word).push_back('\0');
  };
  for (const auto& [file, draft, before, after] : replacements) add({file, draft, before, after});
  for (const auto& [from, to] : moves) add({from, to});
  return write_atomically(folder.path() / plan_file, bytes);
}

void RenamingPlan::close(const HeldFolder& folder) {
  std::error_code ignored;
  fs::remove(folder.path() / plan_file, ignored);
  folder.remove();
}

void finish_killed_renames(const Target& project, Diagnostics& diagnostics) {
  for (const HeldFolder& folder : HeldFolder::abandoned(project.root, renaming_folder_prefix)) {
    const Location where{folder.path().filename()};
    const KilledRename rename(project, folder);
    const bool is_sound = rename.stays_in_project();
    if (is_sound && rename.has_changed_nothing()) {
      RenamingPlan::close(folder);
    } else if (is_sound && rename.is_as_it_was_left() && rename.finish()) {
      RenamingPlan::close(folder);
      diagnostics.warning(where, "a rename was cut short, and has now been finished");
    } else {
      diagnostics.warning(
          where, "a rename was cut short, and cannot be finished with the files as they now are",
          "this folder has the old files, and the new texts that were not put in place; delete it "
          "when the project is right");
    }
  }
}

}  // namespace magnetar
