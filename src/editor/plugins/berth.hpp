#pragma once

#include <QPointer>
#include <QWidget>
#include <functional>

#include "editor/basics/signal.hpp"

namespace magnetar::editor {

// The place of a plugin's widget in a panel or a tab, which outlasts the plugin's being loaded.
class Berth : public QWidget {
 public:
  // `make` is asked now and at each `changed`, and gives null while there is no plugin for it.
  Berth(Signal<>& changed, std::function<QWidget*()> make);

 private:
  void fill();

  std::function<QWidget*()> make_;
  QPointer<QWidget> content_;
};

}  // namespace magnetar::editor
