// `magnetar_notices FOLDER FILE...` writes the licences of a package of the engine, which has these
// files of its dependencies. tools/packaging runs it.

#include <cstdio>
#include <vector>

#include "ship/failure.hpp"
#include "ship/licences.hpp"

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  magnetar::Diagnostics diagnostics;
  try {
    const std::vector<std::string> files(argv + 2, argv + argc);
    magnetar::ship::write_engine_licences(argv[1], files, diagnostics);
  } catch (const magnetar::ship::Failure& failure) {
    diagnostics.add(failure.diagnostic);
  }
  std::fputs(diagnostics.text().c_str(), stderr);
  return diagnostics.has_errors() ? 1 : 0;
}
