// What `setup-git` has git run: `magnetar-merge PROGRAM NAME BASE OURS THEIRS` does the same as
// `PROGRAM merge --name=NAME BASE OURS THEIRS`. Git starts its driver once for each file, and the
// whole engine takes many times as long to load as a file does to merge.

#include <unistd.h>

#include <cstdio>

#include "authoring/review/files.hpp"
#include "core/terminal.hpp"

int main(int argc, char** argv) {
  if (argc != 6) {
    std::fputs("magnetar-merge is for git, once `magnetar setup-git` has been run\n", stderr);
    return 2;
  }
  // Only the engine knows the project's types. Nothing has been written yet, so it can take over.
  const auto hand_over = [&] {
    const std::string name = std::string("--name=") + argv[2];
    ::execl(argv[1], argv[1], "merge", name.c_str(), "--", argv[3], argv[4], argv[5], nullptr);
    return nullptr;
  };
  magnetar::Diagnostics diagnostics;
  const std::string notes = magnetar::authoring::review::merge_files(
      {argv[3], argv[4], argv[5], argv[2]}, hand_over, diagnostics);
  magnetar::terminal::log(notes + diagnostics.text());
  return diagnostics.has_errors() ? 1 : 0;
}
