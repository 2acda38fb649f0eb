#pragma once

#include "engine/scene_roles.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

void load_scene(const Context& context, Asset<"scene"> scene);
MAGNETAR_DECLARE(
    execution_node<load_scene>(
        "load_scene",
        "At the end of the tick, replaces all but the Persistent entities by the scene's.")
        .inputs("scene")
        .category("Game")
        .effects(Effects::writes_world | Effects::may_fail));

Asset<"scene"> current_scene(const Context& context);
MAGNETAR_DECLARE(
    data_node<current_scene>("current_scene",
                             "The scene that was loaded last, or null if the game began with none.")
        .category("Game")
        .effects(Effects::reads_world));

MAGNETAR_DECLARE(
    component<Persistent>("Persistent", "Has an entity and its children outlive their scene.")
        .field<&Persistent::origin>("origin",
                                    "Its path in that scene, which is set on leaving it."));

void set_paused(const Context& context, bool paused);
MAGNETAR_DECLARE(execution_node<set_paused>(
                     "set_paused",
                     "From the next tick on, stops all but the classes with \"ticks_when_paused\".")
                     .inputs("paused = true")
                     .category("Game")
                     .effects(Effects::writes_world));

bool is_paused(const Context& context);
MAGNETAR_DECLARE(data_node<is_paused>("is_paused", "Whether the game has been paused.")
                     .category("Game")
                     .effects(Effects::reads_world));

void set_time_scale(const Context& context, double scale);
MAGNETAR_DECLARE(
    execution_node<set_time_scale>(
        "set_time_scale",
        "Has ticks come faster or slower, from 0.01 to 100 times. Each does the same as ever.")
        .inputs("scale = 1")
        .category("Game")
        .effects(Effects::writes_world | Effects::may_fail));

double time_scale(const Context& context);
MAGNETAR_DECLARE(data_node<time_scale>("time_scale", "What set_time_scale was last given, or 1.")
                     .category("Game")
                     .effects(Effects::reads_world));

void restart_subsystem(const Context& context, const String& id);
MAGNETAR_DECLARE(execution_node<restart_subsystem>(
                     "restart_subsystem",
                     "At the end of the tick, starts a subsystem afresh, with those that need it.")
                     .inputs("id")
                     .category("Game")
                     .effects(Effects::writes_world | Effects::may_fail));

bool is_subsystem_running(const Context& context, const String& id);
MAGNETAR_DECLARE(data_node<is_subsystem_running>("is_subsystem_running",
                                                 "Whether the game has it, and it has not failed.")
                     .inputs("id")
                     .category("Game")
                     .effects(Effects::reads_world));

}  // namespace magnetar::nodes
