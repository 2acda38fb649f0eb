#pragma once

#include <cstddef>
#include <vector>

#include "audio/audio_settings.hpp"

namespace magnetar::audio {

// The volume groups. What is wrong with a name or volume is thrown as `std::invalid_argument`.
class Groups {
 public:
  using Id = std::size_t;

  explicit Groups(const AudioSettings& settings = {});

  [[nodiscard]] Id require(const String& name) const;
  [[nodiscard]] double volume(Id group) const { return groups_[group].volume; }
  void set_volume(Id group, double volume);
  // Its volume with the master's.
  [[nodiscard]] double gain(Id group) const;
  [[nodiscard]] bool plays_when_paused(Id group) const;

  // The volumes that are not as the project has them.
  [[nodiscard]] Map<String, double> changes() const;
  void undo_changes();

 private:
  struct Group {
    String name;
    double volume = 1;
    double first_volume = 1;
    bool plays_when_paused = false;
  };
  static constexpr Id master = 0;

  std::vector<Group> groups_{{"master"}, {"effects"}, {"music"}, {"menu"}};
};

}  // namespace magnetar::audio
