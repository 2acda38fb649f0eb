#include "authoring/review/version.hpp"

#include <algorithm>

#include "magnetar/detail/hash.hpp"

namespace magnetar::authoring::review {
namespace {

std::uint64_t hash_of_place(const Use& use) {
  std::uint64_t hash = use.offset;
  for (const std::string& key : use.at)
    hash = detail::hash_combine(hash, detail::hash_bytes(key.data(), key.size()));
  return hash;
}

std::span<const Use* const> lying_in(const Path& path, Path Use::* key, std::span<const Use> uses,
                                     std::vector<const Use*>& sorted) {
  if (sorted.empty()) {
    for (const Use& use : uses) sorted.push_back(&use);
    std::ranges::stable_sort(sorted, {}, key);
  }
  const auto first = std::ranges::lower_bound(sorted, path, {}, key);
  return {first, std::partition_point(first, sorted.end(),
                                      [&](const Use* use) { return lies_in(use->*key, path); })};
}

}  // namespace

Version::Version(const Json& root) : parts(root), uses(uses_in(root)) {}

const Path& Version::target_of(const Use& use) const {
  static const Path none;
  if (by_hash_.empty()) {
    for (const Use& own : uses) by_hash_.emplace_back(hash_of_place(own), &own);
    std::ranges::sort(by_hash_);
  }
  const auto hash_in = [](const auto& entry) { return entry.first; };
  for (const auto& [hash, own] :
       std::ranges::equal_range(by_hash_, hash_of_place(use), {}, hash_in)) {
    if (own->offset == use.offset && own->form == use.form && own->name == use.name &&
        own->at == use.at)
      return own->target;
  }
  return none;
}

std::span<const Use* const> Version::uses_within(const Path& path) const {
  return lying_in(path, &Use::at, uses, by_place_);
}

std::span<const Use* const> Version::uses_of(const Path& path) const {
  return lying_in(path, &Use::target, uses, by_target_);
}

}  // namespace magnetar::authoring::review
