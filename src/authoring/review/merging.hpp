#pragma once

// What the steps of a merge share. All its documents are spelt out.

#include "authoring/review/conflicts.hpp"
#include "authoring/review/version.hpp"

namespace magnetar::authoring::review {

// The first sign of a conflict. What the sides have there is looked up later.
struct Dispute {
  std::string about;
  std::vector<Path> places;
};

struct Merging {
  Json base;
  Json ours;
  Json theirs;
  EntityFields fields;
  Json result;
  std::set<Path> replaced;  // nodes whose id stands for another on each side
  std::vector<Dispute> disputes;
  std::vector<Conflict> conflicts;  // those that are complete
  std::vector<std::string> notes;
};

struct Versions {
  [[nodiscard]] const Version& other_than(const Version& side) const {
    return &side == &ours ? theirs : ours;
  }
  [[nodiscard]] const char* name_of(const Version& side) const {
    return &side == &ours ? "ours" : "theirs";
  }

  Version ours;
  Version theirs;
  Version result;
};

void align_names(Merging& merging);
void renumber(Merging& merging);
void combine(Merging& merging);
void find_clashes(Merging& merging, const Versions& versions);
// This changes the result, after which its version is of no use.
void entangle(Merging& merging, const Versions& versions);

}  // namespace magnetar::authoring::review
