#include "audio/files/sound_reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <mutex>

#include "audio/files/wholeness.hpp"

namespace magnetar::audio {
namespace {

// OpenAL steps through at most ten frames for each one that it plays.
constexpr int highest_rate = 384'000;
// Encoders disagree by a little on where a compressed sound ends.
constexpr std::int64_t most_frames_missing = 256;
// One NaN or huge sample in a file of floats would spoil the whole mix.
constexpr float loudest_sample = 16;

}  // namespace

std::expected<SoundReader, std::string> SoundReader::open(const std::filesystem::path& path) {
  if (auto whole = check_is_whole(path); !whole) return std::unexpected(std::move(whole.error()));
  SoundReader reader;
  {
    // libsndfile keeps the outcome of opening a file in globals.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    reader.file_.reset(sf_open(path.c_str(), SFM_READ, &reader.info_));
    if (reader.file_ == nullptr) {
      if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT) {
        return std::unexpected("is not a WAV or Ogg file");
      }
      return std::unexpected(fmt::format("cannot be decoded: {}", sf_strerror(nullptr)));
    }
  }
  if (reader.frames() <= 0) return std::unexpected("holds no samples");
  if (reader.frames() == SF_COUNT_MAX) return std::unexpected("is damaged: it has no length");
  if (reader.rate() < 1 || reader.rate() > highest_rate) {
    return std::unexpected(
        fmt::format("has a rate of {} Hz, and the limit is {}", reader.rate(), highest_rate));
  }
  if (reader.info_.channels > 2) {
    reader.shares_ = shares_of_channels(reader.file_.get(), reader.info_);
  }
  return reader;
}

std::expected<void, std::string> SoundReader::read(std::int64_t first_frame,
                                                   std::span<float> samples) {
  const auto damaged = [] { return std::unexpected("is damaged: part of it cannot be decoded"); };
  if (first_frame != next_frame_ && sf_seek(file_.get(), first_frame, SEEK_SET) < 0) {
    return damaged();
  }
  const std::int64_t wanted = std::ssize(samples) / channels();
  const std::int64_t count = shares_.empty() ? sf_readf_float(file_.get(), samples.data(), wanted)
                                             : read_mixed_down(samples);
  if (count < wanted && frames() - (first_frame + count) > most_frames_missing) return damaged();
  next_frame_ = first_frame + wanted;
  std::ranges::fill(samples.subspan(static_cast<std::size_t>(count * channels())), 0.0F);
  for (float& sample : samples) {
    sample = std::isfinite(sample) ? std::clamp(sample, -loudest_sample, loudest_sample) : 0;
  }
  return {};
}

std::int64_t SoundReader::read_mixed_down(std::span<float> samples) {
  constexpr std::int64_t block = 1024;
  unmixed_.resize(block * shares_.size());
  const std::int64_t wanted = std::ssize(samples) / 2;
  float* out = samples.data();
  std::int64_t done = 0;
  while (done < wanted) {
    const std::int64_t count =
        sf_readf_float(file_.get(), unmixed_.data(), std::min(block, wanted - done));
    if (count <= 0) break;
    const float* in = unmixed_.data();
    for (std::int64_t frame = 0; frame < count; ++frame, out += 2) {
      out[0] = out[1] = 0;
      for (const Share share : shares_) {
        out[0] += *in * share.left;
        out[1] += *in++ * share.right;
      }
    }
    done += count;
  }
  return done;
}

}  // namespace magnetar::audio
