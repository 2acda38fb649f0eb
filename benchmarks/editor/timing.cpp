#include "timing.hpp"

#include <fmt/format.h>

#include <QElapsedTimer>
#include <algorithm>

namespace magnetar::measure {

using editor::MainWindow;

double milliseconds(const std::function<void()>& work) {
  QElapsedTimer timer;
  timer.start();
  work();
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double share_of(Times times, double share) {
  std::ranges::sort(times);
  return times[static_cast<std::size_t>(share * static_cast<double>(times.size() - 1))];
}

Times repeated(int count, const std::function<void(int turn)>& work) {
  Times times(count);
  for (int turn = 0; turn < count; ++turn) times[turn] = milliseconds([&] { work(turn); });
  return times;
}

void report(std::string_view name, double figure) {
  fmt::print("\"{}\": {}\n", name, figure);
  std::fflush(stdout);
}

void await(const std::function<bool()>& holds) {
  QTimer glance;
  glance.start(20);
  for (const QDeadlineTimer deadline(180'000); !holds();) {
    if (deadline.hasExpired()) throw std::runtime_error("the editor has not answered");
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

void show_now() {
  QCoreApplication::sendPostedEvents();
  QGuiApplication::sync();
}

void await_analysis(MainWindow& window) {
  await([&] {
    return window.desk.workspace.is_analysed() && !window.desk.workspace.files().empty();
  });
  show_now();
}

}  // namespace magnetar::measure
