#pragma once

// Several files cannot be replaced in one step. So a rename first puts its new texts and this plan
// in a hidden folder, and if it is killed after that, the next to open the project finishes it.

#include <expected>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "core/held_folder.hpp"
#include "project/target.hpp"

namespace magnetar {

inline constexpr std::string_view renaming_folder_prefix = ".magnetar-renaming-";

struct RenamingPlan {
  struct Replacement {
    std::string file;
    std::string draft;   // in the hidden folder, until it takes the file's place
    std::string before;  // the SHA-256 of the file's bytes
    std::string after;
  };
  struct Move {
    std::string from;
    std::string to;
  };

  // The error is a phrase, as for any file.
  [[nodiscard]] std::expected<void, std::string> write(const HeldFolder& folder) const;
  // Removes the folder, once the rename is over or has been taken back.
  static void close(const HeldFolder& folder);

  std::vector<Replacement> replacements;  // which come first
  std::vector<Move> moves;
};

// It warns of each that it finishes, and of each that it leaves since its files have changed.
void finish_killed_renames(const Target& project, Diagnostics& diagnostics);

}  // namespace magnetar
