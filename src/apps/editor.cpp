// `magnetar edit` becomes this, so that no other command has to load Qt.

#include "editor/editor.hpp"

#include <cstdio>

int main(int argc, char** argv) {
  if (argc == 3) return magnetar::editor::run(argv[1], argv[2]);
  std::fputs("magnetar-editor: error: start it with `magnetar edit`\n", stderr);
  return 2;
}
