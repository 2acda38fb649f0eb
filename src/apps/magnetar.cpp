#include "magnetar/command_line.hpp"
#include "magnetar/libraries/assets.hpp"
#include "magnetar/libraries/audio.hpp"
#include "magnetar/libraries/input.hpp"
#include "magnetar/libraries/physics.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/ui.hpp"
#include "magnetar/libraries/visuals.hpp"

int main(int argc, char** argv) {
  namespace libraries = magnetar::libraries;
  return magnetar::run_command_line(
      argc, argv,
      {libraries::standard(), libraries::input(), libraries::physics(), libraries::audio(),
       libraries::assets(), libraries::visuals(), libraries::ui()});
}
