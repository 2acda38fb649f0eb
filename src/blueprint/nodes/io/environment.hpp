#pragma once

// Changes hold for this game and the programs that it runs, and for nothing else in its process.

#include <string_view>

#include "blueprint/nodes/io/ending.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

Ending get_env(const Context& context, std::string_view name, const String& fallback,
               Out<String> value, Out<bool> found, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<get_env>("get_env",
                       "The value of an environment variable, or the fallback if it is not set.")
        .inputs("name", R"(fallback = "")")
        .outputs("value", "found", "error")
        .exits("then", "failed")
        .category("Environment")
        .effects(Effects::writes_world | Effects::may_fail));

Ending set_env(const Context& context, std::string_view name, std::string_view value,
               Out<String> error);
MAGNETAR_DECLARE(
    flow_node<set_env>("set_env",
                       "Sets an environment variable, for the game and the programs that it runs.")
        .inputs("name", "value")
        .outputs("error")
        .exits("then", "failed")
        .category("Environment")
        .effects(Effects::writes_world | Effects::may_fail));

Ending unset_env(const Context& context, std::string_view name, Out<String> error);
MAGNETAR_DECLARE(flow_node<unset_env>(
                     "unset_env",
                     "Removes an environment variable, for the game and the programs that it runs.")
                     .inputs("name")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Environment")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending list_env(const Context& context, Out<Map<String, String>> variables, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<list_env>("list_env",
                        "All the environment variables that the game may read, sorted by name.")
        .outputs("variables", "error")
        .exits("then", "failed")
        .category("Environment")
        .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
