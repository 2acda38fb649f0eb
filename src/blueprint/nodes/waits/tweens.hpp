#pragma once

#include <cstdint>

#include "blueprint/nodes/maths/curves.hpp"
#include "blueprint/nodes/maths/easing.hpp"
#include "magnetar/node.hpp"

// Loops that take a turn on each tick. They go by the clock, so a body that waits makes them skip.
namespace magnetar::nodes {

struct Playback {
  std::int64_t started = -1;
  std::int64_t before = -1;
  std::int64_t reached = -1;
  std::int64_t turns = 0;
};
MAGNETAR_DECLARE(structure<Playback>("Playback", "How far a tween or timeline has got.")
                     .field<&Playback::started>("started", "The tick on which it began.")
                     .field<&Playback::before>("before",
                                               "The ticks that it had played at its last update.")
                     .field<&Playback::reached>("reached", "The ticks that it has played now.")
                     .field<&Playback::turns>("turns", "The turns that it has taken since then.")
                     .hidden());

enum class TweenExit : std::uint8_t { update, finished };
TweenExit tween(const Context& context, Wait wait, Loop<Playback> playback, Any<"T"> from,
                Any<"T"> to, double seconds, Easing easing, AnyOut<"T"> value, Out<double> alpha);
MAGNETAR_DECLARE(
    flow_node<tween>(
        "tween", "Moves a value over time, with an update on each tick. The last gives exactly to.")
        .inputs("from", "to", "seconds = 1", "easing = \"Smooth\"")
        .outputs("value", "alpha")
        .exits("update", "finished")
        .among("float", "vec2", "vec3", "vec4", "color", "quat", "transform")
        .category("Waits")
        .effects(Effects::reads_world));

enum class TimelineExit : std::uint8_t { update, marker, finished };
TimelineExit timeline(const Context& context, Wait wait, Loop<Playback> playback,
                      const Curve& curve, double length, double start, double rate, bool loop,
                      const Map<String, double>& markers, Out<double> time, Out<double> value,
                      Out<String> marker);
MAGNETAR_DECLARE(
    flow_node<timeline>("timeline",
                        "Plays a curve from start, backwards if rate is negative, and fires each "
                        "marker that it passes. A length of 0 is that of the curve and markers.")
        .inputs("curve", "length", "start", "rate = 1", "loop", "markers")
        .outputs("time", "value", "name")
        .exits("update", "marker", "finished")
        .category("Waits")
        .effects(Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::nodes
