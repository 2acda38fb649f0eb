#include "magnetar/command_line.hpp"
#include "magnetar/libraries/standard.hpp"

int main(int argc, char** argv) {
  return magnetar::run_command_line(argc, argv, {magnetar::libraries::standard()});
}
