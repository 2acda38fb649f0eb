#include "audio/device/decoder.hpp"

#include <algorithm>

#include "core/exception_text.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::audio {

void Decoder::start(EngineContext& context, std::int64_t frames, bool waits) {
  frames_wanted_ = loops_ ? frames : std::min(frames, file_.frames - next_frame_);
  held_for_worker_ = shared_from_this();
  is_working_ = true;
  context.run_on_worker(run, this);
  if (waits) is_working_.wait(true);
}

void Decoder::run(void* decoder) {
  const std::shared_ptr<Decoder> self = std::move(static_cast<Decoder*>(decoder)->held_for_worker_);
  try {
    const ProfileScope scope("decode sound", "audio");
    self->fault_ = self->decode().error_or("");
  } catch (...) {
    self->fault_ = "cannot be decoded: " + current_exception_text();
  }
  self->is_working_ = false;
  self->is_working_.notify_one();
}

std::expected<void, std::string> Decoder::decode() {
  if (!reader_) {
    auto opened = SoundReader::open(file_.path);
    if (!opened) return std::unexpected(std::move(opened.error()));
    if (opened->frames() != file_.frames || opened->rate() != file_.rate ||
        opened->channels() != file_.channels) {
      return std::unexpected("was changed while the game ran");
    }
    reader_ = std::move(*opened);
  }
  const auto samples_in = [&](std::int64_t frames) {
    return static_cast<std::size_t>(frames * file_.channels);
  };
  samples_.resize(samples_in(frames_wanted_));
  for (std::int64_t done = 0; done < frames_wanted_;) {
    const std::int64_t count = std::min(frames_wanted_ - done, file_.frames - next_frame_);
    const std::span part = std::span(samples_).subspan(samples_in(done), samples_in(count));
    if (auto read = reader_->read(next_frame_, part); !read) return read;
    done += count;
    next_frame_ += count;
    if (loops_ && next_frame_ == file_.frames) next_frame_ = 0;
  }
  if (file_.channels == 2) mix_to_mono(samples_, mono_);
  return {};
}

}  // namespace magnetar::audio
