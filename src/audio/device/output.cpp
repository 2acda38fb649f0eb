#include "audio/device/output.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "audio/device/device.hpp"
#include "audio/device/voice.hpp"
#include "audio/render_to_memory.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::audio {
namespace {

class OpenAlOutput final : public Output {
 public:
  OpenAlOutput(EngineContext& context, Device device, std::size_t voices)
      : device_(std::move(device)), memory_(context.option<RenderToMemory>()) {
    const Device::Current current(device_);
    supply_.emplace(context, memory_ != nullptr);
    while (voices_.size() < voices) {
      if (voices_.emplace_back().is_usable()) continue;
      voices_.pop_back();
      break;
    }
  }

  ~OpenAlOutput() override {
    const Device::Current current(device_);
    voices_.clear();
    supply_.reset();
  }

  std::span<const Failure> play(std::span<const Cue> cues, double seconds) override {
    supply_->failures.clear();
    follow(cues);
    if (memory_ != nullptr) render(seconds);
    return supply_->failures;
  }

 private:
  void follow(std::span<const Cue> cues) {
    const Device::Current current(device_);
    for (Voice& voice : voices_) {
      if (voice.id() != 0 && !std::ranges::binary_search(cues, voice.id(), {}, &Cue::id)) {
        voice.release();
      }
    }
    supply_->drop_replaced(cues);
    for (const Cue& cue : cues) {
      auto voice = std::ranges::find(voices_, cue.id, &Voice::id);
      if (voice == voices_.end()) voice = std::ranges::find(voices_, 0U, &Voice::id);
      if (voice != voices_.end()) voice->follow(cue, *supply_);
    }
  }

  // A tick need not be a whole number of frames, so the rest is carried over.
  void render(double seconds) {
    frames_owed_ += seconds * memory_->sample_rate;
    const double frames = std::round(frames_owed_);
    frames_owed_ -= frames;
    samples_.resize(2 * static_cast<std::size_t>(std::max(frames, 0.0)));
    device_.render(samples_);
    if (memory_->receive) memory_->receive(samples_);
  }

  Device device_;
  const RenderToMemory* memory_;
  std::optional<Supply> supply_;
  std::deque<Voice> voices_;
  double frames_owed_ = 0;
  std::vector<float> samples_;
};

}  // namespace

std::expected<std::unique_ptr<Output>, std::string> open_output(EngineContext& context,
                                                                std::size_t voices) {
  const ProfileScope scope("open sound device", "audio");
  const auto* memory = context.option<RenderToMemory>();
  auto device =
      memory != nullptr ? Device::open_in_memory(memory->sample_rate) : Device::open_default();
  if (!device) return std::unexpected(std::move(device.error()));
  return std::make_unique<OpenAlOutput>(context, std::move(*device), voices);
}

}  // namespace magnetar::audio
