#include "audio/playing/mix.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "audio/render_to_memory.hpp"
#include "maths/rotation.hpp"

namespace magnetar::audio {
namespace {

constexpr double tail_seconds = 0.25;
// So that two sounds of about one loudness do not take a voice from each other at every tick.
constexpr double advantage_of_having_a_voice = 1.25;

// As in open air, but faded so as to reach 0 at the far distance.
double falloff(double distance, double near, double far) {
  if (distance <= near) return 1;
  return distance >= far ? 0 : near / distance * ((far - distance) / (far - near));
}

}  // namespace

Mix::Mix(EngineContext& context, World& world, const Groups& groups, std::size_t voices)
    : context_(context),
      world_(world),
      groups_(groups),
      voices_(voices),
      renders_to_memory_(context.option<RenderToMemory>() != nullptr),
      is_silent_(!renders_to_memory_ && context.launch().mode != RunMode::game) {}

void Mix::begin(const Transform& listener) {
  listener_ = listener;
  candidates_.clear();
}

void Mix::add(const Performance& performance, bool is_tail) {
  const double length = performance.file->length();
  if (is_silent_ || !(is_tail || performance.is_endless() || performance.time < length)) return;
  Cue cue{.id = performance.id,
          .entity = performance.entity,
          .file = performance.file,
          .time = std::fmod(performance.time, length),
          .pitch = static_cast<float>(performance.speed()),
          .loops = performance.loops};
  double gain = performance.volume * groups_.gain(performance.group_id);
  if (performance.positional) {
    const maths::Vec4d offset =
        maths::widen(performance.position) - maths::widen(listener_.position);
    gain *= falloff(maths::length(offset), performance.near_distance, performance.far_distance);
    cue.direction = (maths::Rotation(listener_.rotation).inverse() * normalized(offset)).vec3();
  }
  if (!(gain > 0)) return;
  cue.gain = static_cast<float>(std::min<double>(gain, Cue::highest_gain));
  candidates_.push_back({cue, is_tail, performance.priority,
                         cue.gain * (has_voice(cue.id) ? advantage_of_having_a_voice : 1)});
}

void Mix::let_ring(const Performance& performance) {
  if (has_voice(performance.id)) tails_.push_back({performance, world_.ticks_in(tail_seconds)});
}

void Mix::add_tails() {
  std::erase_if(tails_, [&](const Tail& tail) {
    return tail.ticks_left == 0 || !has_voice(tail.performance.id);
  });
  for (Tail& tail : tails_) {
    --tail.ticks_left;
    add(tail.performance, true);
  }
}

void Mix::choose_cues() {
  const std::size_t count = std::min(candidates_.size(), voices_);
  std::ranges::nth_element(candidates_, candidates_.begin() + static_cast<std::ptrdiff_t>(count),
                           std::greater(), [](const Candidate& each) {
                             return std::tuple(!each.is_tail, each.priority, each.weight,
                                               each.cue.id);
                           });
  cues_.clear();
  for (std::size_t i = 0; i < count; ++i) cues_.push_back(candidates_[i].cue);
  std::ranges::sort(cues_, {}, &Cue::id);
}

void Mix::open() {
  auto opened = open_output(context_, voices_);
  if (opened) {
    output_ = std::move(*opened);
    return;
  }
  is_silent_ = true;
  cues_.clear();
  if (renders_to_memory_) return world_.report_error(Entity::none, opened.error());
  world_.report_warning(Entity::none, opened.error() + ", so the game is silent");
}

std::span<const Failure> Mix::play() {
  if (is_silent_) return {};
  add_tails();
  choose_cues();
  if (output_ == nullptr && (renders_to_memory_ || !cues_.empty())) open();
  if (output_ == nullptr) return {};
  return output_->play(cues_, world_.delta_time());
}

bool Mix::has_voice(std::uint64_t id) const {
  return std::ranges::binary_search(cues_, id, {}, &Cue::id);
}

}  // namespace magnetar::audio
