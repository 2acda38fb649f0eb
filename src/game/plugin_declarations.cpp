#include "game/plugin_declarations.hpp"

#include <algorithm>

namespace magnetar::game {
namespace {

template <class Declaration>
void drop_repeated(std::vector<Declaration>& all, const std::vector<Declaration>& earlier) {
  std::erase_if(all, [&](const Declaration& one) {
    return std::ranges::any_of(earlier, [&](const Declaration& known) {
      return known.line == one.line && known.name == one.name && known.cpp_name == one.cpp_name;
    });
  });
}

}  // namespace

void name_after_plugin(Library& library, const std::string& plugin) {
  library.name = plugin;
  const auto place = [&](auto&... lists) {
    const auto prefix = [&](auto& one) { one.header.insert(0, plugin + "/"); };
    (std::ranges::for_each(lists, prefix), ...);
  };
  place(library.types, library.nodes, library.subsystems, library.prefabs, library.asset_kinds);
}

void drop_repeated(Library& library, const Library& earlier) {
  drop_repeated(library.types, earlier.types);
  drop_repeated(library.nodes, earlier.nodes);
  drop_repeated(library.subsystems, earlier.subsystems);
  drop_repeated(library.prefabs, earlier.prefabs);
  drop_repeated(library.asset_kinds, earlier.asset_kinds);
}

}  // namespace magnetar::game
