#pragma once

#include <QSettings>
#include <QStringList>
#include <filesystem>

#include "authoring/search/node_choices.hpp"
#include "editor/basics/signal.hpp"
#include "project/target.hpp"

namespace magnetar::editor {

// What the editor remembers, in `editor.ini` among the user's settings. None of it is kept in a
// project, so no project can bring its own trust.
class Preferences {
 public:
  Preferences();

  [[nodiscard]] QVariant get(const QString& key, const QVariant& otherwise = {}) const {
    return settings_.value(key, otherwise);
  }
  void set(const QString& key, const QVariant& value) {
    if (get(key) == value) return;
    settings_.setValue(key, value);
    changed(key);
  }
  // The key for something that is remembered of one project.
  static QString key_in(const Target& project, const char* name);

  [[nodiscard]] bool trusts(const Target& project) const;
  void set_trust(const Target& project, bool is_trusted);

  [[nodiscard]] authoring::Picks picks() const;
  void note_pick(const std::string& type);

  Signal<const QString&> changed;  // with the key

 private:
  QSettings settings_;
};

// Empty if the user has no home.
std::filesystem::path journal_folder_of(const Target& project);

}  // namespace magnetar::editor
