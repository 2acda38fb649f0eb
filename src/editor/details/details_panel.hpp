#pragma once

#include "editor/details/form.hpp"
#include "editor/inspector/inspection.hpp"

namespace magnetar::editor {

// The inspector: it edits the desk's subject.
class DetailsPanel : public FormView {
 public:
  explicit DetailsPanel(Desk& desk);

 protected:
  [[nodiscard]] Topic topic() const override;
  void fill(Form& form) override;

 private:
  // A subject that an edit has taken away gives way to its graph.
  [[nodiscard]] Subject present_subject() const;
  [[nodiscard]] bool is_about_entities() const;

  Inspection inspection_{desk()};
};

}  // namespace magnetar::editor
