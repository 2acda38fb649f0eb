#include "audio/files/downmix.hpp"

#include <numbers>
#include <string_view>

namespace magnetar::audio {
namespace {

// A letter for each speaker: Left, Right and Centre in front, left and right beside or behind, and
// Bass. These are the orders of 3 to 8 channels in a file that does not name its speakers.
constexpr std::string_view wav_orders[] = {"LRC", "LRlr", "LRClr", "LRCBlr", "LRCBClr", "LRCBlrlr"};
constexpr std::string_view ogg_orders[] = {"LCR", "LRlr", "LCRlr", "LCRlrB", "LCRlrCB", "LCRlrlrB"};

char letter_of(int speaker) {
  switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return 'L';
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return 'R';
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT: return 'l';
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT: return 'r';
    case SF_CHANNEL_MAP_LFE: return 'B';
    default: return 'C';
  }
}

Share share_of(char letter) {
  constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
  switch (letter) {
    case 'L': return {1, 0};
    case 'R': return {0, 1};
    case 'l': return {half_power, 0};
    case 'r': return {0, half_power};
    case 'C': return {half_power, half_power};
    default: return {};
  }
}

}  // namespace

std::vector<Share> shares_of_channels(SNDFILE* file, const SF_INFO& info) {
  const auto count = static_cast<std::size_t>(info.channels);
  const float equal = 1 / static_cast<float>(count);
  std::vector<Share> shares(count, {equal, equal});
  std::vector<int> speakers(count);
  if (sf_command(file, SFC_GET_CHANNEL_MAP_INFO, speakers.data(),
                 static_cast<int>(count * sizeof(int))) == SF_TRUE) {
    for (std::size_t i = 0; i < count; ++i) shares[i] = share_of(letter_of(speakers[i]));
    return shares;
  }
  const bool is_ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
  for (const std::string_view order : is_ogg ? ogg_orders : wav_orders) {
    if (order.size() != count) continue;
    for (std::size_t i = 0; i < count; ++i) shares[i] = share_of(order[i]);
  }
  return shares;
}

void mix_to_mono(std::span<const float> stereo, std::vector<float>& mono) {
  mono.resize(stereo.size() / 2);
  for (std::size_t i = 0; i < mono.size(); ++i) mono[i] = (stereo[2 * i] + stereo[2 * i + 1]) / 2;
}

}  // namespace magnetar::audio
