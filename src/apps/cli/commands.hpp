#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "host/project_tests.hpp"
#include "host/tools.hpp"
#include "input/options.hpp"
#include "magnetar/game.hpp"

// Each command gives its exit status.
namespace magnetar::cli {

inline constexpr int success = 0;
inline constexpr int project_error = 1;
inline constexpr int wrong_call = 2;

struct Request {
  std::string path;
  GameOptions game;
  std::optional<std::int64_t> ticks;
  std::optional<std::string> load_file;
  std::optional<std::string> save_file;
  std::optional<std::string> snapshot_file;
  double time_scale = 1;
  input::InputOptions input;
  host::Listing listing = host::Listing::none;
  bool is_headless = false;
  bool prints_hash = false;
  host::TestOptions tests;
  bool as_json = false;
  bool as_markdown = false;
  bool only_checks = false;
};

int run(const Request& request);
int create(const Request& request);
int check(const Request& request);
int test(const Request& request);
int format(const Request& request);
int list_nodes(const Request& request);

}  // namespace magnetar::cli
