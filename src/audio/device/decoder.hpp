#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "audio/files/sound_file.hpp"
#include "audio/files/sound_reader.hpp"
#include "magnetar/engine_context.hpp"

namespace magnetar::audio {

// Reads through a sound on a worker, a stretch at a time. Its owner may let go of it at any time.
class Decoder : public std::enable_shared_from_this<Decoder> {
 public:
  Decoder(const SoundFile& file, std::int64_t first_frame, bool loops)
      : file_(file), next_frame_(first_frame), loops_(loops) {}

  // Asks for the next frames. With `waits`, they are there when it returns.
  void start(EngineContext& context, std::int64_t frames, bool waits);
  // While it is, nothing else may be called.
  [[nodiscard]] bool is_working() const { return is_working_; }

  // The last stretch, with the file's channels or as one.
  [[nodiscard]] std::span<const float> samples(bool as_mono) const {
    return as_mono && file_.channels == 2 ? mono_ : samples_;
  }
  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] bool has_more() const { return fault_.empty() && next_frame_ < file_.frames; }

 private:
  static void run(void* decoder);
  std::expected<void, std::string> decode();

  const SoundFile& file_;
  std::int64_t next_frame_;
  bool loops_;
  std::int64_t frames_wanted_ = 0;
  std::atomic<bool> is_working_ = false;
  std::shared_ptr<Decoder> held_for_worker_;
  std::optional<SoundReader> reader_;
  std::vector<float> samples_;
  std::vector<float> mono_;
  std::string fault_;
};

}  // namespace magnetar::audio
