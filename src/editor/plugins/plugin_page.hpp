#pragma once

#include "editor/desk.hpp"
#include "editor/pages/page.hpp"

namespace magnetar::editor {

class Banner;

// A text file in the widget that a plugin makes for it. The last two arguments are a `Berth`'s.
class PluginPage : public Page {
 public:
  PluginPage(Desk& desk, std::string file, Signal<>& changed, std::function<QWidget*()> make);

  [[nodiscard]] std::string key() const override { return file_; }
  [[nodiscard]] QString title() const override;
  [[nodiscard]] QIcon picture() const override;
  void come_forward() override { desk_.set_subject({}); }
  void show_place(const Location& /*place*/) override {}

 private:
  void show_standing();

  Desk& desk_;
  std::string file_;
  Banner* banner_;
  QWidget* berth_ = nullptr;
};

}  // namespace magnetar::editor
