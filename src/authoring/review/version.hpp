#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "authoring/review/uses.hpp"

namespace magnetar::authoring::review {

// A version of a document that no longer changes, in which uses can be looked up.
class Version {
 public:
  explicit Version(const Json& root);

  // What this version makes of the same name in the same place. Empty if it has none there.
  [[nodiscard]] const Path& target_of(const Use& use) const;
  // Those whose place, or whose target, lies in that.
  [[nodiscard]] std::span<const Use* const> uses_within(const Path& path) const;
  [[nodiscard]] std::span<const Use* const> uses_of(const Path& path) const;

  const Finder parts;
  const std::vector<Use> uses;

 private:
  // Each is sorted when it is first needed. A merge with no dispute needs only one, by hash.
  mutable std::vector<std::pair<std::uint64_t, const Use*>> by_hash_;
  mutable std::vector<const Use*> by_place_;
  mutable std::vector<const Use*> by_target_;
};

}  // namespace magnetar::authoring::review
