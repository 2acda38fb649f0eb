#include "apps/shipped/run_game.hpp"
#include "player/player.hpp"

int main(int argc, char** argv) {
  return magnetar::shipped::run_game(argc, argv, magnetar::player::make_display().get());
}
