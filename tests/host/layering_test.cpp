// The engine links no subsystem, and no subsystem links another: neither by the build's account,
// nor by the symbols that their code asks for.

#include <gmock/gmock.h>

#include "apps/command.hpp"

namespace magnetar::testing {
namespace {

struct Module {
  std::string name;
  std::string archive;
  std::string links;
};

#include "host/link_lists.hpp"

// How each subsystem, and the library that it rests on, shows in a link line and among symbols.
struct Traces {
  std::string subsystem;
  std::vector<std::string> links;
  std::vector<std::string> symbols;
};

TEST(Layering, OnlyASubsystemItselfShowsAnyTraceOfIt) {
  const Traces all[] = {
      {"audio", {"magnetar_audio", "OpenAL", "sndfile"}, {"magnetar::audio::", " alc", " sf_"}},
      {"input", {"magnetar_input", "SDL3"}, {"magnetar::input::", " SDL_"}},
      {"physics", {"magnetar_physics", "Jolt"}, {"magnetar::physics::", " JPH::"}}};
  for (const Module& module : modules) {
    EXPECT_THAT(module.links, ::testing::HasSubstr("magnetar_core")) << "the list is transitive";
    const Finished symbols =
        run_program("/", {MAGNETAR_NM, "--demangle", "--undefined-only", module.archive});
    ASSERT_EQ(symbols.status, 0) << symbols.err;
    for (const Traces& traces : all) {
      const bool is_own = module.name == traces.subsystem;
      for (const std::string& link : traces.links) {
        EXPECT_EQ(module.links.contains(link), is_own) << module.name << " and " << link;
      }
      for (const std::string& symbol : traces.symbols) {
        EXPECT_EQ(symbols.out.contains(symbol), is_own) << module.name << " and " << symbol;
      }
    }
  }
}

}  // namespace
}  // namespace magnetar::testing
