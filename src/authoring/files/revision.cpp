// The new texts are first written to a hidden folder, where each old file also gets a second name.
// What is left to do then, or to take back, is to change names, which needs no room on the disk.

#include "authoring/files/revision.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <ranges>
#include <tuple>

#include "authoring/documents/encoding.hpp"
#include "authoring/files/disk_changes.hpp"
#include "core/descriptor.hpp"
#include "core/files.hpp"
#include "core/sha256.hpp"
#include "core/text_encoding.hpp"
#include "project/asset_index.hpp"
#include "project/links.hpp"
#include "project/renaming_plan.hpp"

namespace magnetar::authoring {
namespace {

namespace fs = std::filesystem;

std::unexpected<Problem> cannot_write(const std::string& file, int error = errno) {
  return problem(
      fmt::format("{} cannot be written: {}", file, std::generic_category().message(error)), "");
}

class Transaction {
 public:
  explicit Transaction(const Target& project) : project_(project) {}

  Outcome<void> run(const Revision& revision, std::span<const AuthoredText> unsaved) {
    auto made = HeldFolder::make(project_.root, renaming_folder_prefix);
    if (!made) {
      return problem(project_.root.string() + " cannot be written: " + made.error().message(),
                     "nothing was changed");
    }
    holder_ = std::move(*made);
    Outcome<void> done;
    for (const Rewrite& rewrite : revision.rewrites) {
      if (done)
        done = draft(rewrite, std::ranges::contains(unsaved, rewrite.file, &AuthoredText::file));
    }
    for (const Draft& one : drafts_) {
      if (done) done = sync(one);
    }
    if (done) done = write_plan(revision.moves);
    for (const Draft& one : drafts_) {
      if (done) done = put_in_place(one);
    }
    for (const Relocation& whole : revision.moves) {
      if (done) done = move(whole);
    }
    if (!done && !take_back()) {
      return problem(done.error().message + ", and not all could be put back",
                     "the old files are in " + holder_.path().string());
    }
    RenamingPlan::close(holder_);
    if (!done && done.error().hint.empty()) done.error().hint = "nothing was changed";
    return done;
  }

 private:
  struct Draft {
    std::string file;
    fs::path target;  // with no links in it
    fs::path fresh;
    fs::path old;  // empty if there was none
  };

  Outcome<void> draft(const Rewrite& rewrite, bool is_unsaved) {
    const std::string& file = rewrite.file;
    if (Outcome<void> inside = check_links(project_, file); !inside) return inside;
    std::error_code error;
    const std::string name =
        fmt::format("{}-{}", drafts_.size(), last_part_of(file).substr(0, 200));
    Draft made{file, fs::weakly_canonical(project_.root / file, error),
               holder_.path() / (name + ".new")};
    const auto bytes = read_bytes(made.target);
    if (!is_unsaved && bytes.and_then(decode_text) != rewrite.before)
      return problem(file + " has changed meanwhile", "");
    struct stat status{};
    if (::stat(made.target.c_str(), &status) == 0) {
      // Version control marks locked files this way.
      if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
        return problem(file + " is read-only", "");
      if (::access(made.target.c_str(), W_OK) != 0) return cannot_write(file);
      made.old = holder_.path() / name;
      fs::create_hard_link(made.target, made.old, error);
      if (error) fs::copy_file(made.target, made.old, error);
      if (error) return cannot_write(file, error.value());
    }
    const Descriptor out(::open(made.fresh.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    const std::string new_bytes = encode_like(bytes.value_or(""), rewrite.after);
    if (!out || !out.write_all(new_bytes)) return cannot_write(file);
    plan_.replacements.emplace_back(file, made.fresh.filename(), sha256(bytes.value_or("")),
                                    sha256(new_bytes));
    if (!made.old.empty()) {
      std::ignore = ::fchown(out.number(), status.st_uid, status.st_gid);
      ::fchmod(out.number(), status.st_mode & ALLPERMS);
    }
    // With all under way at once, the disk is waited for hardly longer than for one.
    ::sync_file_range(out.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
    drafts_.push_back(std::move(made));
    return {};
  }

  static Outcome<void> sync(const Draft& draft) {
    const Descriptor written(::open(draft.fresh.c_str(), O_RDONLY | O_CLOEXEC));
    if (!written || ::fsync(written.number()) != 0) return cannot_write(draft.file);
    return {};
  }

  Outcome<void> write_plan(std::span<const Relocation> moves) {
    for (const auto& [from, to] : moves) plan_.moves.emplace_back(from, to);
    return plan_.write(holder_).transform_error([&](const std::string& phrase) {
      return Problem{fmt::format("{} {}", project_.root.string(), phrase)};
    });
  }

  Outcome<void> put_in_place(const Draft& draft) {
    if (std::rename(draft.fresh.c_str(), draft.target.c_str()) != 0)
      return cannot_write(draft.file);
    undoings_.emplace_back([&draft] {
      return (draft.old.empty() ? ::unlink(draft.target.c_str())
                                : std::rename(draft.old.c_str(), draft.target.c_str())) == 0;
    });
    return {};
  }

  Outcome<void> move(const Relocation& whole) {
    const fs::path& root = project_.root;
    std::vector<Relocation> files{whole};
    std::error_code error;
    if (is_directory(symlink_status(root / whole.from, error))) {
      files.clear();
      for (fs::recursive_directory_iterator entry(root / whole.from, error), end;
           !error && entry != end; entry.increment(error)) {
        const std::string file = entry->path().lexically_relative(root);
        files.push_back({file, place_after(file, {&whole, 1})});
      }
    }
    for (const std::string& path : {whole.from, whole.to}) {
      if (Outcome<void> inside = check_links(project_, path); !inside) return inside;
    }
    for (fs::path folder = root; const fs::path& part : fs::path(folder_of(whole.to))) {
      folder /= part;
      if (fs::create_directory(folder, error))
        undoings_.emplace_back([folder] { return ::rmdir(folder.c_str()) == 0; });
      if (error)
        return problem(fmt::format("{} cannot be made: {}", whole.to, error.message()), "");
    }
    return move_on_disk(root, whole, files).transform([&] {
      undoings_.emplace_back(
          [&] { return move_on_disk(project_.root, {whole.to, whole.from}, {}).has_value(); });
    });
  }

  bool take_back() {
    bool is_whole = true;
    for (const auto& undo : undoings_ | std::views::reverse) is_whole = undo() && is_whole;
    return is_whole;
  }

  const Target& project_;
  HeldFolder holder_;
  RenamingPlan plan_;
  std::vector<Draft> drafts_;
  std::vector<std::function<bool()>> undoings_;
};

}  // namespace

Revision Revision::inverse() const {
  Revision back;
  for (const auto& [file, before, after] : rewrites)
    back.rewrites.push_back({place_after(file, moves), after, before});
  for (const auto& [from, to] : moves | std::views::reverse) back.moves.push_back({to, from});
  return back;
}

Outcome<void> carry_out(const Revision& revision, const Target& project,
                        std::span<const AuthoredText> unsaved) {
  return Transaction(project).run(revision, unsaved);
}

}  // namespace magnetar::authoring
