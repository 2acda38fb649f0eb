#pragma once

#include <QElapsedTimer>
#include <memory>

#include "editor/desk.hpp"
#include "editor/pages/page.hpp"

class QLabel;

namespace magnetar::editor {

class Assistant;
class Banner;
class Clangd;
class CodeView;

// A text file that is no asset. One of the project's own is a document, and any other is only read.
class CodePage : public Page {
 public:
  CodePage(Desk& desk, Clangd& clangd, std::string file);
  ~CodePage() override;

  [[nodiscard]] std::string key() const override { return file_; }
  [[nodiscard]] QString title() const override;
  [[nodiscard]] QIcon picture() const override;
  void come_forward() override { desk_.set_subject({}); }
  void show_place(const Location& place) override;
  [[nodiscard]] std::optional<std::string> history_label(bool is_redo) const override;
  void travel(bool is_redo) override;
  bool begin_finding() override;

  [[nodiscard]] CodeView& view() const { return *view_; }
  [[nodiscard]] QString path() const;
  // Null unless it is C++. clangd hears of a file only once this is called, or the page is seen.
  Assistant* assistant();

  Signal<const Location&> leads_to;

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  // Null if it is only read.
  [[nodiscard]] const Document* document() const { return desk_.workspace.find(file_); }
  void follow_file();
  void follow_view();
  void mark_build_errors();
  void show_status();

  Desk& desk_;
  Clangd& clangd_;
  std::string file_;
  Banner* banner_;
  CodeView* view_;
  QLabel* status_;
  QLabel* position_;
  std::unique_ptr<Assistant> assistant_;
  QElapsedTimer since_typing_;
  bool is_syncing_ = false;  // the view with the document, either way
  bool is_travelling_ = false;
};

}  // namespace magnetar::editor
