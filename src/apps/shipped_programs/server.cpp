// A server has no devices. With these definitions the linker passes over the subsystems' own, and
// so over OpenAL and SDL.

#include "apps/shipped/run_game.hpp"
#include "audio/device/output.hpp"
#include "input/sources/sdl_gamepads.hpp"

namespace magnetar {

std::expected<std::unique_ptr<audio::Output>, std::string> audio::open_output(EngineContext&,
                                                                              std::size_t) {
  return std::unexpected("a server has no sound device");
}

input::SdlGamepads::SdlGamepads(InputQueue& queue, World& world) : queue_(queue), world_(world) {}
input::SdlGamepads::~SdlGamepads() = default;
void input::SdlGamepads::poll() {}

}  // namespace magnetar

int main(int argc, char** argv) { return magnetar::shipped::run_game(argc, argv, nullptr); }
