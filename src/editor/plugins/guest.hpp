#pragma once

#include "editor/desk.hpp"
#include "editor/plugins/additions.hpp"

namespace magnetar::editor {

// What one loading of the plugins shares. When it goes, they can no longer do anything.
struct Visit : QObject {
  explicit Visit(Desk& owner);

  Desk& desk;
  Additions additions;
  bool takes_additions = true;  // until the entry points have run
  Signal<const QString&> file_changed;

 private:
  std::vector<std::string> files_;
};

// The editor as that plugin sees it, which is never destroyed.
Editor& make_guest(Visit& visit, const std::string& plugin);

}  // namespace magnetar::editor
