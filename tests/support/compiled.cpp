#include "support/compiled.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "host/compile.hpp"
#include "magnetar/libraries/standard.hpp"
#include "magnetar/libraries/test_nodes.hpp"

namespace magnetar::testing {

std::vector<Library> every_library() { return {libraries::standard(), libraries::test_nodes()}; }

Compiled::Compiled(std::string_view members, bool optimise, const std::vector<Library>& libraries) {
  const auto file =
      folder.write("Main.bp.json", fmt::format(R"({{"format": "blueprint/1", {}}})", members));
  setup = host::set_up(locate(file).value(), folder.path() / ".config", diagnostics);
  project =
      std::make_unique<host::Project>(setup, libraries, compiler::Options{optimise}, diagnostics);
  project->open_files(false);
  std::vector<ir::Class> classes = host::compile_to_ir(*project);
  if (diagnostics.has_errors()) throw std::runtime_error(to_text(diagnostics.all()[0]));
  main = std::move(classes.at(0));
}

}  // namespace magnetar::testing
