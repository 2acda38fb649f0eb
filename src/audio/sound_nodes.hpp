#pragma once

#include "magnetar/node.hpp"

namespace magnetar::audio {

void play_sound(const Context& context, Asset<"sound"> sound, double volume, double pitch,
                const String& group);
MAGNETAR_DECLARE(execution_node<play_sound>("play_sound", "Plays a sound once, from no place.")
                     .inputs("sound", "volume = 1", "pitch = 1", R"(group = "effects")")
                     .category("Audio")
                     .effects(Effects::writes_world | Effects::outside | Effects::may_fail));

void play_sound_at(const Context& context, Asset<"sound"> sound, Vec3 position, double volume,
                   double pitch, const String& group, double near_distance, double far_distance);
MAGNETAR_DECLARE(execution_node<play_sound_at>("play_sound_at",
                                               "Plays a sound once, from a place in the world.")
                     .inputs("sound", "position", "volume = 1", "pitch = 1", R"(group = "effects")",
                             "near_distance = 1", "far_distance = 50")
                     .category("Audio")
                     .effects(Effects::writes_world | Effects::outside | Effects::may_fail));

double sound_length(const Context& context, Asset<"sound"> sound);
MAGNETAR_DECLARE(data_node<sound_length>("sound_length",
                                         "How many seconds a sound lasts at a pitch of 1.")
                     .inputs("sound")
                     .category("Audio")
                     .effects(Effects::reads_world | Effects::may_fail));

double group_volume(const Context& context, const String& group);
MAGNETAR_DECLARE(data_node<group_volume>("group_volume", "The volume of a group of sounds.")
                     .inputs(R"(group = "master")")
                     .category("Audio")
                     .effects(Effects::reads_world | Effects::may_fail));

void set_group_volume(const Context& context, const String& group, double volume);
MAGNETAR_DECLARE(execution_node<set_group_volume>(
                     "set_group_volume",
                     "Sets the volume of a group of sounds. That of master applies to all.")
                     .inputs(R"(group = "master")", "volume = 1")
                     .category("Audio")
                     .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::audio
