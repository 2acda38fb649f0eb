#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>
#include <ranges>

#include "apps/cli/output.hpp"
#include "apps/cli/subcommands.hpp"
#include "authoring/review/files.hpp"
#include "core/installation.hpp"
#include "host/analysis/analyser.hpp"
#include "host/git_setup.hpp"

namespace magnetar::cli {
namespace {

namespace fs = std::filesystem;
namespace review = authoring::review;

struct Arguments {
  std::string before;
  std::string ours;
  std::string theirs;
  std::string name;
  std::vector<std::string> words;
  std::vector<std::size_t> numbers;
  std::optional<review::Choice> choice;
};

// Those of the file's project. None of its code is built or run for that.
review::EntityFields::Source types_near(const fs::path& file, std::span<const Library> libraries) {
  return [=]() -> std::shared_ptr<const authoring::Vocabulary> {
    std::error_code ignored;
    fs::path folder = fs::absolute(file, ignored).parent_path();
    while (!fs::exists(folder, ignored) && folder.has_relative_path())
      folder = folder.parent_path();
    Outcome<Target> target = locate(folder);
    if (!target) return nullptr;
    target->is_folder = target->has_settings;
    target->is_trusted = false;
    std::optional<live::Lexicon> lexicon = host::Analyser(*target, libraries).answer({}).lexicon;
    return lexicon ? std::make_shared<authoring::Vocabulary>(std::move(*lexicon)) : nullptr;
  };
}

int diff(const Arguments& given) {
  Diagnostics diagnostics;
  terminal::print_changes(review::diff_paths(given.before, given.ours, diagnostics));
  return conclude(diagnostics);
}

// Git gives the path alone if it is unmerged. Otherwise the file, id and mode of each version
// follow, and then the new path of one that has moved. It stops at the first failure, so there is
// none.
int diff_for_git(const std::vector<std::string>& words) {
  terminal::print_changes(words.size() < 7
                              ? review::unmerged(words[0])
                              : review::diff_versions({words[1], words[0]},
                                                      {words[4], words[words.size() > 7 ? 7 : 0]}));
  return play::success;
}

int merge(const Arguments& given, std::span<const Library> libraries) {
  Diagnostics diagnostics;
  const auto types = types_near(given.name.empty() ? given.ours : given.name, libraries);
  terminal::log(review::merge_files({given.before, given.ours, given.theirs, given.name}, types,
                                    diagnostics));
  return conclude(diagnostics);
}

int settle(const Arguments& given, std::span<const Library> libraries) {
  if (!given.choice && !given.numbers.empty()) {
    terminal::log(
        "magnetar: error: say how to settle it\n  hint: add --ours, --theirs or --as-is\n");
    return play::wrong_call;
  }
  Diagnostics diagnostics;
  if (given.choice) {
    review::settle_file(given.ours, given.numbers, *given.choice, types_near(given.ours, libraries),
                        diagnostics);
  }
  if (!diagnostics.has_errors()) terminal::print(review::list_conflicts(given.ours, diagnostics));
  return conclude(diagnostics);
}

int set_up_git(const Arguments& given) {
  Diagnostics diagnostics;
  const Outcome<Target> target = locate(given.ours.empty() ? "." : given.ours);
  if (!target) return play::wrong_call;
  host::set_up_git(target->root, this_program(), diagnostics);
  if (!diagnostics.has_errors()) {
    terminal::log(
        "git now merges and compares this project's assets with magnetar\n"
        "commit .gitattributes, and run this once in every other clone\n");
  }
  return conclude(diagnostics);
}

}  // namespace

void add_review_commands(Subcommands& commands) {
  const auto given = std::make_shared<Arguments>();
  const std::span<const Library> libraries = commands.libraries;
  const auto add_file = [](CLI::App& command, const char* name, std::string& path,
                           const char* help) {
    command.add_option(name, path, help)
        ->check(CLI::ExistingPath.description(""))
        ->required()
        ->type_name("");
  };

  CLI::App& differ = commands.add("diff", "Say what has changed in meaning between two versions",
                                  [=] { return diff(*given); });
  add_file(differ, "A", given->before, "The older one: an asset, a folder or /dev/null");
  add_file(differ, "B", given->ours, "The newer one");
  differ.footer("The exit status is 0 whether or not they differ.");

  CLI::App& merger = commands.add("merge", "Merge two versions of an asset, into OURS",
                                  [=] { return merge(*given, libraries); });
  add_file(merger, "BASE", given->before, "What both began from. It is empty if both made it");
  add_file(merger, "OURS", given->ours, "One version, which is replaced");
  add_file(merger, "THEIRS", given->theirs, "The other");
  merger.add_option("--name", given->name, "Where the asset belongs, if these are only copies")
      ->type_name("PATH");
  merger.footer("A conflict is recorded in OURS, and the exit status is then 1.");

  CLI::App& settler = commands.add("settle", "List the conflicts that a merge left, or settle them",
                                   [=] { return settle(*given, libraries); });
  add_file(settler, "FILE", given->ours, "The merged asset");
  settler.add_option("N", given->numbers, "Which of them, as they are listed. By default all")
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("");
  const auto add_choice = [&](const char* flag, review::Choice choice, const char* help) {
    return settler.add_flag_callback(flag, [=] { given->choice = choice; }, help);
  };
  CLI::Option* ours = add_choice("--ours", review::Choice::ours, "Take our side");
  CLI::Option* theirs = add_choice("--theirs", review::Choice::theirs, "Take their side");
  add_choice("--as-is", review::Choice::neither, "Keep what the file has now")
      ->excludes(ours, theirs->excludes(ours));
  settler.footer("Example: magnetar settle Door.bp.json 2 --theirs");

  add_path(commands.add("setup-git", "Have git merge and compare a project's assets with magnetar",
                        [=] { return set_up_git(*given); }),
           given->ours, "The project. By default this folder's");

  // With no group it is left out of the help.
  commands.add("git-diff", "Compare for git", [=] { return diff_for_git(given->words); })
      .group("")
      ->add_option("WORDS", given->words)
      ->allow_extra_args(false)
      ->take_all()
      ->required();
}

}  // namespace magnetar::cli
