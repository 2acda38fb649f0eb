#pragma once

// Comes first in a library's entry point, where it makes MAGNETAR_DECLARE gather declarations.
// They go to a list that only that file has, and the host calls its function by name, so no linker
// can drop or double them.

// Pasted twice, so that __COUNTER__ is expanded first.
#define MAGNETAR_PASTE_NOW(a, b) a##b
#define MAGNETAR_PASTE(a, b) MAGNETAR_PASTE_NOW(a, b)
#define MAGNETAR_DECLARE(...)                                                                  \
  static const bool MAGNETAR_PASTE(magnetar_declared_, __COUNTER__) =                          \
      ::magnetar::detail::gather([](::magnetar::Library& magnetar_library) {                   \
        using namespace ::magnetar::declare;                                                   \
        ::magnetar::detail::add(magnetar_library, (__VA_ARGS__).declaration, MAGNETAR_HEADER); \
      })

#include <string>
#include <utility>
#include <vector>

#include "magnetar/declare.hpp"

namespace magnetar::detail {

inline void add(Library& library, NodeDeclaration node, const char* header) {
  node.header = header;
  library.nodes.push_back(std::move(node));
}

inline void add(Library& library, TypeDeclaration type, const char* header) {
  type.header = header;
  library.types.push_back(std::move(type));
}

static std::vector<void (*)(Library&)>& gathered() {
  static std::vector<void (*)(Library&)> list;
  return list;
}

[[maybe_unused]] static bool gather(void (*declare)(Library&)) {
  gathered().push_back(declare);
  return true;
}

}  // namespace magnetar::detail
