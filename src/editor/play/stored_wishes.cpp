#include "editor/play/stored_wishes.hpp"

#include "editor/basics/text.hpp"

namespace magnetar::editor {
namespace {

constexpr std::pair<const char*, bool DebugWishes::*> switches[] = {
    {"breaks_on_error", &DebugWishes::breaks_on_error},
    {"lights_wires", &DebugWishes::lights_wires},
    {"shows_heat", &DebugWishes::shows_heat},
    {"uses_native", &DebugWishes::uses_native}};

// Each item is four texts in a row: a node's three, and one more.
std::vector<Watched> items_in(const QStringList& texts) {
  std::vector<Watched> items;
  const auto at = [&](qsizetype i) { return texts[i].toStdString(); };
  for (qsizetype i = 0; i + 4 <= texts.size(); i += 4)
    items.push_back({{at(i), at(i + 1), at(i + 2)}, at(i + 3)});
  return items;
}

QStringList texts_of(const auto& items) {
  QStringList texts;
  for (const auto& [at, more] : items)
    texts << qt(at.file) << qt(at.graph) << qt(at.node) << qt(more);
  return texts;
}

}  // namespace

DebugWishes load_wishes(const Preferences& preferences, const Target& project) {
  const auto get = [&](const char* name, const QVariant& otherwise = {}) {
    return preferences.get(Preferences::key_in(project, name), otherwise);
  };
  DebugWishes wishes{.watches = items_in(get("watches").toStringList())};
  for (const auto& [at, condition] : items_in(get("breakpoints").toStringList()))
    wishes.breakpoints[at] = condition;
  for (const auto& [name, member] : switches) wishes.*member = get(name, wishes.*member).toBool();
  return wishes;
}

void store_wishes(const DebugWishes& wishes, Preferences& preferences, const Target& project) {
  preferences.set(Preferences::key_in(project, "watches"), texts_of(wishes.watches));
  preferences.set(Preferences::key_in(project, "breakpoints"), texts_of(wishes.breakpoints));
  for (const auto& [name, member] : switches)
    preferences.set(Preferences::key_in(project, name), wishes.*member);
}

}  // namespace magnetar::editor
