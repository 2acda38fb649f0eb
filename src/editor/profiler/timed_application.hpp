#pragma once

#include <QApplication>

namespace magnetar::editor {

// While `times_events` is set, each paint, input and timer of the UI thread is a profile's scope.
class TimedApplication final : public QApplication {
 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override;

  static inline bool times_events = false;
};

}  // namespace magnetar::editor
