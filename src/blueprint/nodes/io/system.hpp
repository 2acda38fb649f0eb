#pragma once

// Even facts that never change read the world, or the compiler would fix those of its own machine.

#include <cstdint>

#include "blueprint/nodes/io/ending.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

String system_name(Out<String> family, Out<String> version);
MAGNETAR_DECLARE(
    data_node<system_name>(
        "system_name",
        "The operating system, as in linux, with its family, as in unix, and its version.")
        .outputs("family", "version")
        .category("System")
        .effects(Effects::reads_world));

String system_architecture();
MAGNETAR_DECLARE(data_node<system_architecture>("system_architecture",
                                                "The kind of processor, as in x86_64.")
                     .category("System")
                     .effects(Effects::reads_world));

std::int64_t system_cpu_count();
MAGNETAR_DECLARE(data_node<system_cpu_count>("system_cpu_count",
                                             "How many threads the game can run at once.")
                     .category("System")
                     .effects(Effects::reads_world));

std::int64_t system_memory(Out<std::int64_t> available);
MAGNETAR_DECLARE(
    execution_node<system_memory>(
        "system_memory",
        "The machine's memory in bytes, and how much of that programs could still have.")
        .outputs("available", "total")
        .category("System")
        .effects(Effects::writes_world));

double system_uptime();
MAGNETAR_DECLARE(execution_node<system_uptime>("system_uptime",
                                               "The real seconds since the machine was started.")
                     .category("System")
                     .effects(Effects::writes_world));

std::int64_t process_id();
MAGNETAR_DECLARE(data_node<process_id>("process_id",
                                       "The number by which the system knows this game's process.")
                     .category("System")
                     .effects(Effects::reads_world));

Array<String> game_arguments(const Context& context);
MAGNETAR_DECLARE(data_node<game_arguments>("game_arguments",
                                           "The arguments that the game was started with.")
                     .category("System")
                     .effects(Effects::reads_world));

Ending system_host_name(const Context& context, Out<String> result, Out<String> error);
MAGNETAR_DECLARE(flow_node<system_host_name>(
                     "system_host_name",
                     "The machine's name. It needs the environment permission for HOSTNAME.")
                     .outputs("result", "error")
                     .exits("then", "failed")
                     .category("System")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending system_user_name(const Context& context, Wait wait, Out<String> result, Out<String> error);
MAGNETAR_DECLARE(flow_node<system_user_name>(
                     "system_user_name",
                     "The user's login name. It needs the environment permission for USER.")
                     .outputs("result", "error")
                     .exits("then", "failed")
                     .category("System")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending system_home_folder(const Context& context, Out<String> result, Out<String> error);
MAGNETAR_DECLARE(flow_node<system_home_folder>(
                     "system_home_folder",
                     "The user's home folder. It needs the environment permission for HOME.")
                     .outputs("result", "error")
                     .exits("then", "failed")
                     .category("System")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending system_temp_folder(const Context& context, Out<String> result, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<system_temp_folder>(
        "system_temp_folder",
        "The folder for temporary files. It needs the environment permission for TMPDIR.")
        .outputs("result", "error")
        .exits("then", "failed")
        .category("System")
        .effects(Effects::writes_world | Effects::may_fail));

Ending executable_path(const Context& context, Out<String> result, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<executable_path>(
        "executable_path",
        "The file of the running program. It needs the environment permission for HOME.")
        .outputs("result", "error")
        .exits("then", "failed")
        .category("System")
        .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
