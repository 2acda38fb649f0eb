#include "audio/playing/groups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "audio/playing/ranges.hpp"
#include "core/suggest.hpp"

namespace magnetar::audio {

Groups::Groups(const AudioSettings& settings) {
  for (const String& name : settings.volumes.keys()) {
    if (!std::ranges::contains(groups_, name, &Group::name)) groups_.push_back({name});
    const Id group = require(name);
    set_volume(group, *settings.volumes.find(name));
    groups_[group].first_volume = volume(group);
  }
  for (const String& name : settings.plays_when_paused) {
    groups_[require(name)].plays_when_paused = true;
  }
}

Groups::Id Groups::require(const String& name) const {
  const auto found = std::ranges::find(groups_, name, &Group::name);
  if (found != groups_.end()) return static_cast<Id>(found - groups_.begin());
  std::vector<std::string> names;
  names.reserve(groups_.size());
  for (const Group& group : groups_) names.emplace_back(group.name.view());
  const std::string choices = fmt::format(
      "use one of {}, or add it to [audio.volumes] in magnetar.toml", fmt::join(names, ", "));
  throw std::invalid_argument(fmt::format("there is no volume group '{}'; {}", name.view(),
                                          suggest(name.view(), names, choices)));
}

void Groups::set_volume(Id group, double volume) {
  if (const std::string fault = fault_in_amount("volume", volume); !fault.empty()) {
    throw std::invalid_argument(fmt::format("group '{}': {}", groups_[group].name.view(), fault));
  }
  groups_[group].volume = volume;
}

double Groups::gain(Id group) const {
  return group == master ? volume(master) : volume(master) * volume(group);
}

bool Groups::plays_when_paused(Id group) const {
  return groups_[group].plays_when_paused || groups_[master].plays_when_paused;
}

Map<String, double> Groups::changes() const {
  Map<String, double> changed;
  for (const Group& group : groups_) {
    if (group.volume != group.first_volume) changed.set(group.name, group.volume);
  }
  return changed;
}

void Groups::undo_changes() {
  for (Group& group : groups_) group.volume = group.first_volume;
}

}  // namespace magnetar::audio
