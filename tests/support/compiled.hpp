#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "host/project.hpp"
#include "support/temporary_folder.hpp"

namespace magnetar::testing {

// The standard nodes, and those of support/nodes.
std::vector<Library> every_library();

// The class Main as IR, with all that it refers to. `members` are those of its file's object, apart
// from "format". Throws if it has errors.
struct Compiled {
  explicit Compiled(std::string_view members, bool optimise = true,
                    const std::vector<Library>& libraries = every_library());

  TemporaryFolder folder;
  Diagnostics diagnostics;
  host::Setup setup;
  std::unique_ptr<host::Project> project;
  ir::Class main;
};

}  // namespace magnetar::testing
