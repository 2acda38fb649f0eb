#include "player/frame_exchange.hpp"

#include <algorithm>
#include <utility>

namespace magnetar::player {
namespace {

// Ticks end unevenly, as they take more or less time. A frame starts when it was expected, and that
// clock follows the real one by this share of the gap, so that motion stays even.
constexpr double drift = 0.1;
constexpr FrameExchange::Seconds longest_tick{1e6};

}  // namespace

frame::Frame& FrameExchange::begin() {
  filling_->frame.clear();
  return filling_->frame;
}

void FrameExchange::publish(Time now, Seconds until_next) {
  using std::chrono::round;
  const Seconds length = std::min(until_next, longest_tick);
  const Seconds late = now - next_due_;
  const bool is_in_step = std::chrono::abs(late) < length;
  filling_->start = is_in_step ? next_due_ + round<Time::duration>(late * drift) : now;
  filling_->length = length;
  next_due_ = filling_->start + round<Time::duration>(length);
  const std::scoped_lock lock(mutex_);
  std::swap(filling_, ready_);
  is_new_ = true;
}

FrameExchange::Showing FrameExchange::take(Time now) {
  if (const std::scoped_lock lock(mutex_); std::exchange(is_new_, false)) {
    std::swap(drawn_, ready_);
    has_taken_ = true;
  }
  if (!has_taken_) return {};
  const Seconds gone = now - drawn_->start;
  const double moment = gone < drawn_->length ? std::max(gone / drawn_->length, 0.0) : 1;
  return {&drawn_->frame, static_cast<float>(moment)};
}

}  // namespace magnetar::player
