#pragma once

#include <QTimer>
#include <QWidget>

#include "editor/profiler/recorder.hpp"

class QLabel;
class QLineEdit;
class QPushButton;
class QToolButton;
class QTreeWidget;

namespace magnetar::editor {

class Banner;
class FlameGraph;

// The flame graph of the recorder's capture, beside its totals.
class ProfilerPanel : public QWidget {
 public:
  ProfilerPanel(Desk& desk, Recorder& recorder);

 private:
  QLayout* make_bar();
  void follow_recorder();
  void show_state();
  void show_totals();
  void highlight();
  void go_to_total(int row);
  void offer_captures();

  Desk& desk_;
  Recorder& recorder_;
  std::shared_ptr<const Capture> shown_;
  QToolButton* record_ = nullptr;
  QPushButton* captures_ = nullptr;
  QToolButton* export_ = nullptr;
  QToolButton* by_node_ = nullptr;
  QLabel* state_;
  QLineEdit* search_;
  Banner* banner_;
  FlameGraph* graph_;
  QTreeWidget* totals_;
  QTimer ticker_;
};

// Each asks for the file first.
void open_trace(QWidget* parent, Recorder& recorder);
void export_trace(QWidget* parent, Recorder& recorder);

}  // namespace magnetar::editor
