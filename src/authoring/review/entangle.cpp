// Taking a side at one place is seldom enough. A node that goes must take the wires to it along,
// and one that comes back needs those that it was wired to. So each dispute spreads along the uses
// until neither choice leaves one loose, and disputes that meet become one conflict.

#include <algorithm>
#include <ranges>

#include "authoring/review/graft.hpp"
#include "authoring/review/merging.hpp"

namespace magnetar::authoring::review {
namespace {

class Tangles {
 public:
  Tangles(Merging& merging, const Versions& versions)
      : merging_(merging),
        versions_(versions),
        leaders_(std::from_range, std::views::iota(0UZ, merging.disputes.size())) {}

  // The places of each conflict, by its first dispute. None lies in another.
  std::map<std::size_t, std::vector<Path>> find() && {
    for (std::size_t dispute = 0; dispute < leaders_.size(); ++dispute) {
      for (const Path& place : merging_.disputes[dispute].places) claim(place, dispute);
    }
    while (!unspread_.empty()) {
      const auto& [place, dispute] = *unspread_.back();
      unspread_.pop_back();
      spread(place, dispute, versions_.ours);
      spread(place, dispute, versions_.theirs);
    }
    std::vector<const Claim*> outermost;
    for (const Claim& one : claims_) {
      if (!outermost.empty() && lies_in(one.first, outermost.back()->first)) {
        join(one.second, outermost.back()->second);
      } else {
        outermost.push_back(&one);
      }
    }
    std::map<std::size_t, std::vector<Path>> tangles;
    for (const Claim* one : outermost) tangles[leader_of(one->second)].push_back(one->first);
    return tangles;
  }

 private:
  using Claim = std::pair<const Path, std::size_t>;

  std::size_t leader_of(std::size_t dispute) {
    while (leaders_[dispute] != dispute) dispute = leaders_[dispute] = leaders_[leaders_[dispute]];
    return dispute;
  }

  void join(std::size_t one, std::size_t other) {
    const auto [first, second] = std::minmax({leader_of(one), leader_of(other)});
    leaders_[second] = first;
  }

  [[nodiscard]] bool has_one_type(const Path& node) const {
    const Path type = node / "type";
    return mean_the_same(versions_.ours.parts[type], versions_.theirs.parts[type], {});
  }

  // A part can only be put back together with what it was in, and a pin with its node's type.
  void claim(Path place, std::size_t dispute) {
    Shape shape;
    const Json* owner = nullptr;
    for (std::size_t size = 1; size <= place.size(); ++size) {
      const PathView above = PathView(place).first(size);
      shape = shape.of(above.back(), owner);
      owner = versions_.result.parts[above];
      const bool is_retyped = shape.role == Role::node && versions_.ours.parts[above] != nullptr &&
                              versions_.theirs.parts[above] != nullptr &&
                              !has_one_type(whole(above));
      if (is_retyped || (!is_object(owner) && shape.role != Role::section)) place.resize(size);
    }
    if (mean_the_same(versions_.ours.parts[place], versions_.theirs.parts[place], shape)) return;
    const auto [known, is_new] = claims_.emplace(std::move(place), dispute);
    is_new ? unspread_.push_back(&*known) : join(known->second, dispute);
  }

  void spread(const Path& place, std::size_t dispute, const Version& side) {
    const Version& other = versions_.other_than(side);
    for (const Use* use : side.uses_of(place)) {
      const Json* there = other.parts[use->target];
      const bool is_lacking =
          there == nullptr || merging_.replaced.contains(use->target) ||
          (is_event_name(use->target) && there->text != side.parts[use->target]->text);
      if (!is_lacking || !merging_.fields.confirms(*use)) continue;
      // A node can do without a wire or a value, but not without its type or its text.
      Path node(use->at.begin(), use->at.end() - 1);
      const bool is_vital = shape_at(node).role == Role::node && other.parts[node] == nullptr;
      claim(is_vital ? node : use->at, dispute);
    }
    for (const Use* use : side.uses_within(place)) {
      const bool is_gone =
          versions_.result.parts[use->target] == nullptr || merging_.replaced.contains(use->target);
      if (is_gone && merging_.fields.confirms(*use)) claim(use->target, dispute);
    }
  }

  Merging& merging_;
  const Versions& versions_;
  std::vector<std::size_t> leaders_;  // a forest of the disputes that have met
  std::map<Path, std::size_t> claims_;
  std::vector<const Claim*> unspread_;
};

}  // namespace

void entangle(Merging& merging, const Versions& versions) {
  std::vector<Conflict> conflicts;
  std::vector<Patch> from_ours;
  std::vector<Patch> from_theirs;
  for (const auto& [dispute, places] : Tangles(merging, versions).find()) {
    Conflict& conflict = conflicts.emplace_back(merging.disputes[dispute].about);
    int surplus = 0;  // of things that only theirs has, over those that only ours has
    for (const Path& at : places) {
      Conflict::Place& place = conflict.places.emplace_back(at);
      if (const Json* ours = versions.ours.parts[at]) place.ours = *ours;
      if (const Json* theirs = versions.theirs.parts[at]) place.theirs = *theirs;
      if (shape_at(at).is_named()) surplus += place.ours ? (place.theirs ? 0 : -1) : 1;
    }
    // Meanwhile the document keeps what one side deleted, so that it can be looked at.
    const Version& shown = surplus > 0 ? versions.theirs : versions.ours;
    for (const Path& at : places)
      (surplus > 0 ? from_theirs : from_ours).push_back({at, shown.parts[at]});
  }
  graft(merging.result, std::move(from_ours), &merging.ours).value();
  graft(merging.result, std::move(from_theirs), &merging.theirs).value();
  merging.conflicts.insert_range(merging.conflicts.begin(), conflicts | std::views::as_rvalue);
}

}  // namespace magnetar::authoring::review
