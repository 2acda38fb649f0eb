#pragma once

#include <sndfile.h>

#include <span>
#include <vector>

namespace magnetar::audio {

// How much of one of a file's channels goes to each side.
struct Share {
  float left = 0;
  float right = 0;
};

// For a file with more than two channels.
std::vector<Share> shares_of_channels(SNDFILE* file, const SF_INFO& info);

// Replaces `mono` by the mean of left and right.
void mix_to_mono(std::span<const float> stereo, std::vector<float>& mono);

}  // namespace magnetar::audio
