#pragma once

#include <string>

#include "magnetar/node.hpp"

namespace magnetar::audio {

// How a sound is being played. For a one-shot, which has no component, this is what is saved.
struct PlayingSound {
  Asset<"sound"> sound;
  double time = 0;
  double volume = 1;
  double pitch = 1;
  String group;
  bool positional = false;
  Vec3 position;
  double near_distance = 1;
  double far_distance = 50;

  [[nodiscard]] std::string fault() const;
};

MAGNETAR_DECLARE(structure<PlayingSound>("PlayingSound", "A one-shot sound in a saved game.")
                     .field<&PlayingSound::sound>("sound")
                     .field<&PlayingSound::time>("time")
                     .field<&PlayingSound::volume>("volume")
                     .field<&PlayingSound::pitch>("pitch")
                     .field<&PlayingSound::group>("group")
                     .field<&PlayingSound::positional>("positional")
                     .field<&PlayingSound::position>("position")
                     .field<&PlayingSound::near_distance>("near_distance")
                     .field<&PlayingSound::far_distance>("far_distance")
                     .hidden());

}  // namespace magnetar::audio
