#pragma once

// An exit code other than 0 takes `failed`, with every output set. See docs/permissions.md.

#include <cstdint>
#include <string_view>

#include "blueprint/nodes/io/ending.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

Ending run_program(const Context& context, Wait wait, std::string_view program,
                   const Array<String>& arguments, std::string_view input, std::string_view folder,
                   double timeout, std::int64_t max_bytes, Out<std::int64_t> exit_code,
                   Out<String> output, Out<String> error_output, Out<String> error);
MAGNETAR_DECLARE(flow_node<run_program>(
                     "run_program",
                     "Runs a program to its end. Each argument reaches it as it is, with no shell.")
                     .inputs("program", "arguments = []", R"(input = "")", R"(folder = "")",
                             "timeout = 30", "max_bytes = 16777216")
                     .outputs("exit_code", "output", "error_output", "error")
                     .exits("then", "failed")
                     .category("Processes")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending run_shell_command(const Context& context, Wait wait, std::string_view command,
                         const Array<String>& arguments, std::string_view input,
                         std::string_view folder, double timeout, std::int64_t max_bytes,
                         Out<std::int64_t> exit_code, Out<String> output, Out<String> error_output,
                         Out<String> error);
MAGNETAR_DECLARE(flow_node<run_shell_command>("run_shell_command",
                                              "Runs a command through the shell /bin/sh. Pass "
                                              "players' text as arguments: \"$1\", \"$2\".")
                     .inputs("command", "arguments = []", R"(input = "")", R"(folder = "")",
                             "timeout = 30", "max_bytes = 16777216")
                     .outputs("exit_code", "output", "error_output", "error")
                     .exits("then", "failed")
                     .category("Processes")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending find_program(const Context& context, Wait wait, std::string_view program, Out<String> path,
                    Out<String> error);
MAGNETAR_DECLARE(
    flow_node<find_program>("find_program",
                            "The file that run_program would run for a name, as `which` finds it.")
        .inputs("program")
        .outputs("path", "error")
        .exits("then", "failed")
        .category("Processes")
        .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
