#pragma once

#include <sndfile.h>

#include <algorithm>
#include <cstdint>
#include <expected>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "audio/files/downmix.hpp"

namespace magnetar::audio {

// Decodes a file into mono or stereo floats. Errors are phrases, to follow the file's name.
class SoundReader {
 public:
  static std::expected<SoundReader, std::string> open(const std::filesystem::path& path);

  [[nodiscard]] std::int64_t frames() const { return info_.frames; }
  [[nodiscard]] int rate() const { return info_.samplerate; }
  [[nodiscard]] int channels() const { return std::min(info_.channels, 2); }

  // Fills `samples`, which must not reach beyond the last frame.
  std::expected<void, std::string> read(std::int64_t first_frame, std::span<float> samples);

 private:
  // Gives how many frames there were.
  std::int64_t read_mixed_down(std::span<float> samples);

  std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
  SF_INFO info_{};
  std::int64_t next_frame_ = 0;
  std::vector<Share> shares_;
  std::vector<float> unmixed_;
};

}  // namespace magnetar::audio
