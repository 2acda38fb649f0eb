#pragma once

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::visuals {

struct Animator {
  String clip;
  double speed = 1;
  bool loop = true;
  bool playing = true;
  double time = 0;
  String old_clip;
  double old_time = 0;
  bool old_loop = true;
  double old_weight = 0;
  double fade_seconds = 0;

  void play(const Context& context, const String& new_clip, bool loops, double fade, bool restart);
  void pause() { playing = false; }
  void resume() { playing = true; }
  [[nodiscard]] std::string_view fault() const;
};

MAGNETAR_DECLARE(
    component<Animator>("Animator", "Plays the clips of the model in its entity's Mesh.")
        .field<&Animator::clip>("clip", "Its name. With none, it is the model's first.")
        .field<&Animator::speed>("speed", "2 is twice as fast, and -1 is backwards.")
        .field<&Animator::loop>("loop", "Whether it starts again at its end, or stays there.")
        .field<&Animator::playing>("playing", "False while it is paused, and once it has ended.")
        .field<&Animator::time>("time", "How many seconds into the clip it is. Set it to seek.")
        .category("State")
        .field<&Animator::old_clip>("old_clip", "The clip that is fading out.")
        .category("State")
        .field<&Animator::old_time>("old_time", "How many seconds into that it is.")
        .category("State")
        .field<&Animator::old_loop>("old_loop", "Whether that loops.")
        .category("State")
        .field<&Animator::old_weight>("old_weight", "Its share of the pose, which falls to 0.")
        .category("State")
        .field<&Animator::fade_seconds>("fade_seconds", "How long that takes from 1.")
        .category("State")
        .method(execution_node<&Animator::play>(
                    "play",
                    "Fades to a clip over some seconds. One that is playing already goes on, "
                    "unless it is to restart.")
                    .inputs("clip", "loop = true", "fade = 0.2", "restart = false")
                    .category("Animation")
                    .effects(Effects::reads_self | Effects::reads_world | Effects::writes_self |
                             Effects::writes_world | Effects::may_fail))
        .method(execution_node<&Animator::pause>("pause", "Holds the pose.")
                    .category("Animation")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .method(execution_node<&Animator::resume>("resume", "Lets a paused clip go on.")
                    .category("Animation")
                    .effects(Effects::writes_self | Effects::writes_world | Effects::may_fail))
        .checked<&Animator::fault>());

inline constexpr Event<String> on_animation_finished{"on_animation_finished"};

MAGNETAR_DECLARE(
    event_node(on_animation_finished,
               "This entity's Animator has come to the end of a clip that does not loop.")
        .outputs("clip")
        .category("Animation"));

Array<String> clip_names(const Context& context, Entity target);
MAGNETAR_DECLARE(data_node<clip_names>("clip_names", "The animation clips of an entity's model.")
                     .inputs("target = self")
                     .category("Animation")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

double clip_length(const Context& context, const String& clip, Entity target);
MAGNETAR_DECLARE(data_node<clip_length>("clip_length",
                                        "How many seconds a clip of an entity's model lasts at a "
                                        "speed of 1.")
                     .inputs("clip", "target = self")
                     .category("Animation")
                     .effects(Effects::reads_self | Effects::reads_world | Effects::may_fail));

}  // namespace magnetar::visuals
