// The engine links no subsystem, and a subsystem links no other but those that it is known to rest
// on: neither by the build's account, nor by the symbols that their code asks for.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "apps/command.hpp"

namespace magnetar::testing {
namespace {

struct Module {
  std::string name;
  std::string archive;
  std::string links;
};

#include "host/link_lists.hpp"

// How a module, and the libraries that it rests on, show in a link line and among symbols.
struct Traces {
  std::string owner;
  std::vector<std::string> links;
  std::vector<std::string> symbols;
  std::vector<std::string> users = {};
};

TEST(Layering, OnlyAModuleAndItsKnownUsersShowAnyTraceOfIt) {
  const Traces all[] = {
      {"audio", {"magnetar_audio", "OpenAL", "sndfile"}, {"magnetar::audio::", " alc", " sf_"}},
      {"input", {"magnetar_input"}, {"magnetar::input::"}, {"ui"}},
      {"input", {"SDL3"}, {" SDL_"}, {"ui", "renderer", "editor"}},
      {"physics", {"magnetar_physics", "Jolt"}, {"magnetar::physics::", " JPH::"}},
      {"assets", {"magnetar_assets"}, {"magnetar::assets::"}, {"physics", "visuals", "ui"}},
      {"visuals", {"magnetar_visuals"}, {"magnetar::visuals::"}, {"ui"}},
      {"ui", {"magnetar_ui"}, {"magnetar::ui::"}},
      {"renderer", {"magnetar_renderer"}, {"magnetar::renderer::", " SDL_CreateGPU"}, {"editor"}},
      {"typeset", {"Freetype", "harfbuzz"}, {" FT_", " hb_"}, {"renderer", "editor"}},
      {"import", {"magnetar_import", "assimp", "turbojpeg"}, {" Assimp::", " tj3"}},
      {"editor", {"Qt6"}, {" QWidget::"}},
      {"runtime",
       {"magnetar_runtime"},
       {"magnetar::runtime::"},
       {"game", "host", "nodes", "assets", "audio", "input", "physics", "visuals", "ui"}},
      {"host", {"magnetar_compiler", "magnetar_vm"}, {"magnetar::compiler::", "magnetar::vm::"}}};
  for (const Module& module : modules) {
    EXPECT_THAT(module.links, ::testing::HasSubstr("magnetar_core")) << "the list is transitive";
    const Finished symbols =
        run_program("/", {MAGNETAR_NM, "--demangle", "--undefined-only", module.archive});
    ASSERT_EQ(symbols.status, 0) << symbols.err;
    for (const Traces& traces : all) {
      if (std::ranges::contains(traces.users, module.name)) continue;
      const bool is_own = module.name == traces.owner;
      for (const std::string& link : traces.links) {
        EXPECT_EQ(module.links.contains(link), is_own) << module.name << " and " << link;
      }
      for (const std::string& symbol : traces.symbols) {
        EXPECT_EQ(symbols.out.contains(symbol), is_own) << module.name << " and " << symbol;
      }
    }
  }
}

// Qt, Python and embedders set the locale, which changes what these functions do.
TEST(Layering, NoModuleReadsTextByTheLocale) {
  for (const Module& module : modules) {
    const Finished symbols = run_program("/", {MAGNETAR_NM, "--undefined-only", module.archive});
    ASSERT_THAT(symbols.out, ::testing::HasSubstr(" U "));
    for (const char* name : {"tolower", "toupper", "isalnum", "isalpha", "isspace", "strcasecmp",
                             "strtod", "strtof", "atof", "__ctype_b_loc", "__ctype_tolower_loc"})
      EXPECT_FALSE(symbols.out.contains(fmt::format(" U {}\n", name)))
          << module.name << ' ' << name;
  }
}

}  // namespace
}  // namespace magnetar::testing
