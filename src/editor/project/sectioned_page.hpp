#pragma once

#include "editor/details/form.hpp"
#include "editor/pages/page.hpp"

class QStackedWidget;
class QTabBar;

namespace magnetar::editor {

class Banner;

// A page with a row of sections, each of which is a form unless it has a view of its own.
class SectionedPage : public Page {
 public:
  void come_forward() override { desk_.set_subject({}); }
  void show_section(const QString& name);

 protected:
  explicit SectionedPage(Desk& desk);

  // Differs whenever the section's form would.
  [[nodiscard]] virtual std::string content() const = 0;
  virtual void fill(Form& form) = 0;
  // Null if it is a form. The page comes to own it.
  virtual QWidget* own_view() = 0;

  void set_sections(const QStringList& names);
  [[nodiscard]] QString section() const;
  void refresh();

  Desk& desk_;
  Banner* banner_;

 private:
  class View;

  QTabBar* bar_;
  QStackedWidget* stack_;
  View* view_;
  QStringList names_;
};

}  // namespace magnetar::editor
