#include "blueprint/nodes/waits/tweens.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "blueprint/nodes/maths/interpolation.hpp"
#include "blueprint/runtime/runtime.hpp"

namespace magnetar::nodes {
namespace {

void wait_a_tick(const Context& context, Wait& wait, Loop<Playback> playback) {
  if (playback->started < 0) playback->started = runtime::Runtime::of(context).clock();
  wait.until(context.world.tick_count() + 1);
}

void catch_up(const Context& context, Loop<Playback> playback) {
  const std::int64_t now = runtime::Runtime::of(context).clock();
  // A save may have been edited to hold any start.
  playback->started = std::max<std::int64_t>(std::min(playback->started, now), 0);
  playback->before = std::exchange(playback->reached, now - playback->started);
  playback->turns = 0;
}

// A timeline's course, measured as the distance that it has played from its start.
struct Course {
  double length;
  double start;
  double rate;
  bool loops;
  double tick_rate;

  // Rounding must not put the end, or a marker, a tick later than a delay of that length.
  static constexpr double slack = 1e-9;

  [[nodiscard]] double whole() const { return rate > 0 ? length - start : start; }
  [[nodiscard]] double distance_after(std::int64_t ticks) const {
    return static_cast<double>(ticks) * std::abs(rate) / tick_rate;
  }
  [[nodiscard]] bool has_ended(std::int64_t ticks) const {
    return !loops && ticks > 0 && distance_after(ticks) + slack >= whole();
  }
  [[nodiscard]] double time_after(std::int64_t ticks) const {
    if (has_ended(ticks)) return rate > 0 ? length : 0;
    const double time = start + std::copysign(distance_after(ticks), rate);
    return loops ? time - std::floor(time / length) * length : time;
  }
  // Where it first passes the time after `before` ticks, if that is by `reached` ticks.
  [[nodiscard]] std::optional<double> passing(double time, std::int64_t before,
                                              std::int64_t reached) const {
    if (!(time >= 0 && time <= length)) return std::nullopt;
    const double passed = before < 0 ? -slack : distance_after(before) + slack;
    double distance = rate > 0 ? time - start : start - time;
    if (loops && distance <= passed)
      distance += (std::floor((passed - distance) / length) + 1) * length;
    return distance > passed && distance <= distance_after(reached) + slack
               ? std::optional(distance)
               : std::nullopt;
  }
};

// Of the markers that were passed since the last update, the one whose turn it is.
std::optional<std::int64_t> next_marker(const Course& course, const Array<double>& times,
                                        Loop<Playback> playback) {
  using Passing = std::pair<double, std::int64_t>;
  std::optional<Passing> last;
  for (std::int64_t turn = 0; turn <= playback->turns; ++turn) {
    std::optional<Passing> next;
    for (std::int64_t i = 0; i < times.size(); ++i) {
      const std::optional<double> distance =
          course.passing(times[i], playback->before, playback->reached);
      if (!distance) continue;
      const Passing passing(*distance, i);
      if (last < passing && (!next || passing < *next)) next = passing;
    }
    if (!next) return std::nullopt;
    last = next;
  }
  return last.transform([](const Passing& passing) { return passing.second; });
}

}  // namespace

TweenExit tween(const Context& context, Wait wait, Loop<Playback> playback, Any<"T"> from,
                Any<"T"> to, double seconds, Easing easing, AnyOut<"T"> value, Out<double> alpha) {
  const std::int64_t ticks = context.world.ticks_in(seconds);
  if (wait.is_over()) {
    catch_up(context, playback);
  } else if (playback->reached < ticks) {
    wait_a_tick(context, wait, playback);
    return TweenExit::update;
  }
  const double progress =
      std::min(1.0, static_cast<double>(playback->reached) / static_cast<double>(ticks));
  alpha = progress;
  progress == 1 ? value.type.assign(value.value, to.value)
                : lerp(from, to, ease(progress, easing), value);
  return wait.is_over() ? TweenExit::update : TweenExit::finished;
}

TimelineExit timeline(const Context& context, Wait wait, Loop<Playback> playback,
                      const Curve& curve, double length, double start, double rate, bool loop,
                      const Map<String, double>& markers, Out<double> time, Out<double> value,
                      Out<String> marker) {
  if (length == 0)
    length = std::ranges::fold_left(markers.values(), curve_length(curve),
                                    [](double a, double b) { return std::max(a, b); });
  if (!std::isfinite(rate) || rate == 0 || std::isnan(start)) {
    throw std::invalid_argument("a timeline needs a start, and a finite rate that is not 0");
  }
  if (!std::isfinite(length) || length < 0 || (loop && length == 0)) {
    throw std::invalid_argument("a timeline needs a finite length, which is above 0 if it loops");
  }
  const Course course{length, std::clamp(start, 0.0, length), rate, loop,
                      static_cast<const GameWorld&>(context.world).tick_rate};
  // After the update, which comes after the markers, no turns are left in this tick.
  constexpr std::int64_t updated = -1;
  const bool is_between_ticks =
      !wait.is_over() && (playback->started < 0 || playback->turns == updated);
  if (wait.is_over()) catch_up(context, playback);
  if (is_between_ticks && !course.has_ended(playback->reached)) {
    wait_a_tick(context, wait, playback);
    return TimelineExit::update;
  }
  const double now = course.time_after(playback->reached);
  time = now;
  value = curve_value(curve, now);
  if (is_between_ticks) return TimelineExit::finished;
  const std::optional<std::int64_t> passed = next_marker(course, markers.values(), playback);
  playback->turns = passed ? playback->turns + 1 : updated;
  if (passed) marker = markers.keys()[*passed];
  return passed ? TimelineExit::marker : TimelineExit::update;
}

}  // namespace magnetar::nodes
