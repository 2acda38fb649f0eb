#include "apps/shipped/run_game.hpp"

#include <CLI/CLI.hpp>

#include "apps/play/flags.hpp"
#include "apps/shipped/program.hpp"

namespace magnetar::shipped {

int run_game(int argc, const char* const* argv, playthrough::Display* display) {
  std::error_code error;
  std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) program = std::filesystem::absolute(argc > 0 ? argv[0] : "", error);

  playthrough::Request request;
  CLI::App app(display != nullptr ? "A game made with Magnetar." : "A server made with Magnetar.",
               program.filename());
  play::add_flags(app, request, display != nullptr);
  app.add_option("--profile", request.game.profile_file,
                 "Write a Chrome trace, with the time of each class")
      ->type_name("FILE");
  app.footer("Whatever follows -- is the game's own arguments.");
  try {
    app.parse(play::take_arguments(argc, argv, request.game), argv);
  } catch (const CLI::ParseError& refusal) {
    return play::flush_output(app.exit(refusal) == 0 ? play::success : play::wrong_call);
  }
  const auto load = [&](GameOptions options) {
    options.libraries = linked_libraries();
    // A server opens no device, even when it keeps time.
    if (display == nullptr) options.mode = RunMode::headless;
    return Game::load(program.parent_path(), std::move(options));
  };
  return play::flush_output(playthrough::run(request, load, display) ? play::success
                                                                     : play::project_error);
}

}  // namespace magnetar::shipped
