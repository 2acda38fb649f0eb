#pragma once

#include <cstdint>
#include <optional>

#include "audio/device/stream.hpp"

namespace magnetar::audio {

// An OpenAL source, which follows the cues of one id at a time. Its context must be current.
class Voice {
 public:
  Voice();
  Voice(const Voice&) = delete;
  Voice& operator=(const Voice&) = delete;
  ~Voice() { alDeleteSources(1, &source_); }

  // The user's OpenAL settings may allow fewer sources than were asked for.
  [[nodiscard]] bool is_usable() const { return source_ != 0; }
  // 0 if it is free.
  [[nodiscard]] std::uint64_t id() const { return id_; }

  void follow(const Cue& cue, Supply& supply);
  void release();

 private:
  void take(const Cue& cue);

  ALuint source_ = 0;
  std::uint64_t id_ = 0;
  // A voice that has to wait for its samples starts late, rather than without its first ones.
  std::int64_t first_frame_ = 0;
  bool has_clip_ = false;
  std::optional<Stream> stream_;
};

}  // namespace magnetar::audio
