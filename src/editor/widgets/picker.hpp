#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "authoring/search/search_index.hpp"
#include "editor/widgets/popup.hpp"

class QLabel;
class QLineEdit;
class QTableView;

namespace magnetar::editor {

using authoring::Choice;

// A list that is searched as one types. Both making and searching it happen on another thread.
class Picker : public Popup {
 public:
  struct Request {
    QString prompt;
    std::function<std::vector<Choice>()> choices;  // it must own all that it uses
    std::function<void(const std::string& key)> picked;
    std::function<QColor(const std::string& key)> color;  // of a mark before each; may be empty
    bool shows_docs = false;
  };

  static Picker* open(QWidget* parent, QPoint global, Request request);
  // Of plain names, which keep their order.
  static Picker* open(QWidget* parent, QPoint global, const std::vector<std::string>& names,
                      std::function<void(const std::string& name)> picked);

  // Whether the list answers what has been typed.
  [[nodiscard]] bool is_current() const { return shown_ == asked_; }
  [[nodiscard]] std::vector<std::string> keys() const;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  struct Shelf;
  class Model;
  class Row;

  Picker(QWidget* parent, Request request);
  void search();
  void show_results(int number, std::vector<std::uint32_t> found);
  void show_doc();
  void accept();

  Request request_;
  std::shared_ptr<Shelf> shelf_;
  Model* model_;
  QLineEdit* field_;
  QTableView* list_;
  QLabel* doc_;
  QLabel* nothing_;
  int asked_ = 0;
  int shown_ = 0;
  bool accepts_next_ = false;  // Enter came before the results
};

}  // namespace magnetar::editor
