#pragma once

#include <CLI/App.hpp>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/play/status.hpp"
#include "core/diagnostics.hpp"
#include "magnetar/detail/declarations.hpp"

namespace magnetar::cli {

// The commands that the help lists, and what the one that ran has come to.
struct Subcommands {
  // `act` gives the exit status. It outlives the parsing, so it may own what the flags fill in.
  CLI::App& add(const char* name, const char* help, std::function<int()> act);

  CLI::App& app;
  std::span<const Library> libraries;
  std::vector<std::string> names;
  int status = play::success;
};

// A project's folder, or a file that can be found in one.
CLI::Option* add_path(CLI::App& command, std::string& path, const std::string& help,
                      bool takes_links = false);
// A path that must be given, and need not exist yet.
CLI::Option* add_destination(CLI::App& command, const std::string& name, std::string& path,
                             const std::string& help);

void add_review_commands(Subcommands& commands);
void add_render_command(Subcommands& commands);
void add_refactor_commands(Subcommands& commands);
void add_schema_command(Subcommands& commands);
void add_import_command(Subcommands& commands);
void add_completion_command(Subcommands& commands);

// Prints how the last of a command's words may end: a line for each, with its meaning after a tab.
void complete(const CLI::App& app, std::vector<std::string> words);

}  // namespace magnetar::cli
