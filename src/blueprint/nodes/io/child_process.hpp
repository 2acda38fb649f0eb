#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "blueprint/nodes/io/attempt.hpp"

namespace magnetar::nodes::io {

struct Command {
  std::string name;  // for errors
  std::filesystem::path program;
  std::vector<std::string> arguments;  // starting with the program's name
  std::vector<std::string> variables;  // each NAME=value
  std::filesystem::path folder;
  std::string input;
  std::size_t most_bytes = 0;  // of both outputs together
};

// What a process wrote is kept however it ended.
struct ProcessResult {
  Attempt<> ending;
  int exit_code = -1;  // or 128 and the number of the signal that ended it
  std::string output;
  std::string error_output;
};

// Runs it in a process group of its own, all of which is killed if it has to be stopped.
ProcessResult run_command(const Command& command, const Patience& patience);

// The first program of that name in the absolute folders of a PATH. Empty if there is none.
std::filesystem::path search_for_program(std::string_view name, std::string_view folders);
bool is_program(const std::filesystem::path& file);

}  // namespace magnetar::nodes::io
