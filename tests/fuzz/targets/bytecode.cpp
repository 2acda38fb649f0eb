// A byte that picks a class, and then its cached file without the checksum. What is accepted is
// linked but not run, since the verifier is no sandbox.

#include <fmt/format.h>

#include <ranges>

#include "blueprint/vm/bytecode_file.hpp"
#include "blueprint/vm/vm.hpp"
#include "core/sha256.hpp"
#include "differential/program.hpp"
#include "fuzz/targets/memory_game.hpp"
#include "host/compile.hpp"
#include "support/busy_game.hpp"

namespace magnetar::testing::fuzz {
namespace {

struct Classes : Stage {
  Classes() : Stage(every_mode[1]) {
    write_busy_game(*this);
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      for (const auto& [name, text] :
           differential::random_program({.seed = seed, .uses_samples = seed != 0}).files)
        folder.write(name, text);
    }
    for (const char* name : {"nested-place", "recursion", "wait-overlap", "integer-edges"}) {
      folder.write(fmt::format("{}.bp.json", name),
                   bytes_in(fmt::format("tests/cases/{}/Main.bp.json", name)).at(0));
    }
    for (const File& file : files_in("benchmarks/graphs", ".bp.json"))
      folder.write(file.name, file.bytes);
    folder.write("magnetar.toml", "");
    setup = host::set_up(locate(folder.path()).value(), options.config_folder, diagnostics);
    project.emplace(setup, harmless_libraries(), compiler::Options(), diagnostics);
    project->open_files(true);
    all = host::compile_to_bytecode(*project);
    project->close();
    promise(!diagnostics.has_errors(), "the samples compile", diagnostics.text());
  }

  Diagnostics diagnostics;
  host::Setup setup;
  std::optional<host::Project> project;
  std::vector<vm::Bytecode> all;
};

Classes& classes() {
  static Classes made;
  return made;
}

Verdict run(std::string_view input) {
  if (input.empty()) return std::unexpected("it names no class");
  host::Project& project = classes().project.value();
  std::vector<vm::Bytecode>& all = classes().all;
  vm::Bytecode& sound = all[static_cast<unsigned char>(input[0]) % all.size()];
  input.remove_prefix(1);
  auto loaded = vm::load(sha256(input).append(input), "", *sound.type, project.catalogue,
                         project.environment.literals);
  if (!loaded) return std::unexpected(loaded.error());
  promise(!vm::print(*loaded).empty(), "it can be listed");

  GameWorld world(project.catalogue);
  runtime::Runtime runtime(world, step_budget, [](const Diagnostic&) {});
  std::swap(sound, *loaded);
  const Verdict linked = vm::install(all, runtime);
  std::swap(sound, *loaded);
  return linked;
}

std::vector<std::string> seeds() {
  std::vector<std::string> files;
  for (const auto [index, bytecode] : std::views::enumerate(classes().all))
    files.push_back(static_cast<char>(index) + vm::save(bytecode, "").substr(sha256("").size()));
  return files;
}

const bool is_added = add({"bytecode", run, seeds, {"reflect/types.cpp"}});

}  // namespace
}  // namespace magnetar::testing::fuzz
