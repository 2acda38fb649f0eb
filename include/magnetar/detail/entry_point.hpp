#pragma once

// Comes first in a library's entry point, where it makes MAGNETAR_DECLARE gather declarations.
// They go to a list that only that file has, and the host calls its function by name, so no linker
// can drop or double them.

// Pasted twice, so that __COUNTER__ is expanded first.
#define MAGNETAR_PASTE_NOW(a, b) a##b
#define MAGNETAR_PASTE(a, b) MAGNETAR_PASTE_NOW(a, b)
#define MAGNETAR_DECLARE(...)                                                                 \
  static const bool MAGNETAR_PASTE(magnetar_declared_, __COUNTER__) =                         \
      ::magnetar::detail::gather([](::magnetar::Library& magnetar_library) {                  \
        using namespace ::magnetar::declare;                                                  \
        ::magnetar::detail::add(magnetar_library, (__VA_ARGS__).declaration, MAGNETAR_HEADER, \
                                __LINE__);                                                    \
      })

#include <string>
#include <utility>
#include <vector>

#include "magnetar/declare.hpp"

namespace magnetar::detail {

// A header that several of the library's headers include is met once for each of them.
template <class Declaration>
void add_once(std::vector<Declaration>& all, Declaration one, const char* header, int line) {
  for (const Declaration& known : all) {
    if (known.line == line && known.name == one.name && known.cpp_name == one.cpp_name) return;
  }
  one.header = header;
  one.line = line;
  all.push_back(std::move(one));
}

inline void add(Library& library, NodeDeclaration node, const char* header, int line) {
  add_once(library.nodes, std::move(node), header, line);
}

inline void add(Library& library, TypeDeclaration type, const char* header, int line) {
  add_once(library.types, std::move(type), header, line);
}

inline void add(Library& library, SubsystemDeclaration subsystem, const char* header, int line) {
  add_once(library.subsystems, std::move(subsystem), header, line);
}

inline void add(Library& library, PrefabDeclaration prefab, const char* header, int line) {
  add_once(library.prefabs, std::move(prefab), header, line);
}

inline void add(Library& library, AssetKindDeclaration kind, const char* header, int line) {
  add_once(library.asset_kinds, std::move(kind), header, line);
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
