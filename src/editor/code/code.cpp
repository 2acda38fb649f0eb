#include "editor/code/code.hpp"

#include <QMainWindow>

#include "editor/basics/text.hpp"
#include "editor/code/assist/assistant.hpp"
#include "editor/code/clangd/clangd.hpp"
#include "editor/code/code_page.hpp"
#include "editor/code/new_component.hpp"
#include "editor/code/text/find_bar.hpp"
#include "editor/code/text/line_edits.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/pages/source_pages.hpp"
#include "editor/shell.hpp"
#include "editor/widgets/popup.hpp"

namespace magnetar::editor {
namespace {

class CodeFeature final : public QObject {
 public:
  explicit CodeFeature(Shell& shell)
      : QObject(&shell.window()),
        shell_(shell),
        desk_(shell.desk()),
        clangd_(new Clangd(desk_, this)) {
    shell.add_page_kind([this](const std::string& file) { return make_page(file); });
    add("New C++ Component…", "", [this] { ask_for_component(); });
    add_cpp_commands();
    add_text_commands();
    starts_group_ = true;
    add("Restart clangd", "", [this] { clangd_->restart(); }, [this] { return shows_cpp(); });
  }

 private:
  Page* make_page(const std::string& file) {
    if (desk_.workspace.find(file) == nullptr && !read_source(desk_.workspace.target().root / file))
      return nullptr;
    auto* made = new CodePage(desk_, *clangd_, file);
    if (made->view().language() == Language::cpp) made->view().addActions(context_actions_);
    made->leads_to.listen(made, [this](const Location& place) { lead_to(place); });
    return made;
  }

  [[nodiscard]] CodePage* page() const { return dynamic_cast<CodePage*>(shell_.current_page()); }
  [[nodiscard]] bool shows_cpp() const {
    return page() != nullptr && page()->view().language() == Language::cpp;
  }

  // The text that is in front, in a page of any kind.
  [[nodiscard]] CodeView* view() const {
    if (page() != nullptr) return &page()->view();
    const Page* current = shell_.current_page();
    if (current == nullptr) return nullptr;
    for (QPlainTextEdit* text : current->findChildren<QPlainTextEdit*>()) {
      if (text->isVisibleTo(current) && text->isEnabled()) return dynamic_cast<CodeView*>(text);
    }
    return nullptr;
  }

  QAction* add(const char* caption, const char* keys, std::function<void()> act,
               std::function<bool()> is_possible = {}) {
    return shell_.add_command({.menu = "Code",
                               .caption = caption,
                               .keys = keys,
                               .act = std::move(act),
                               .is_possible = std::move(is_possible),
                               .starts_group = std::exchange(starts_group_, false)});
  }

  void add_cpp_commands() {
    const auto is_cpp = [this] { return shows_cpp(); };
    const auto assisted = [this](void (Assistant::*act)()) {
      return [this, act] { (page()->assistant()->*act)(); };
    };
    starts_group_ = true;
    add("Complete", "Ctrl+Space", assisted(&Assistant::complete), is_cpp);
    add("Explain Symbol", "Ctrl+I", assisted(&Assistant::explain), is_cpp);
    context_actions_
        << add("Go to C++ Definition", "F12", assisted(&Assistant::go_to_definition), is_cpp)
        << add("Switch Header and Source", "Alt+O", [this] { show_counterpart(); }, is_cpp);
    add(
        "Go Back", "Alt+Left",
        [this] {
          const Location last = trail_.back();
          trail_.pop_back();
          desk_.show(last);
        },
        [this] { return !trail_.empty() && view() != nullptr; });
  }

  void add_text_commands() {
    const auto is_text = [this] { return view() != nullptr; };
    const auto is_editable = [this] { return view() != nullptr && !view()->isReadOnly(); };
    const auto add_edit = [&](const char* caption, const char* keys,
                              const std::function<void(QTextCursor&)>& act) {
      add(caption, keys, [=, this] { view()->edit(caption, act); }, is_editable);
    };
    starts_group_ = true;
    add("Replace…", "Ctrl+R", [this] { view()->find_bar().begin(true); }, is_editable);
    add("Find Next", "F3", [this] { view()->find_bar().go_to_next(false); }, is_text);
    add("Find Previous", "Shift+F3", [this] { view()->find_bar().go_to_next(true); }, is_text);
    add("Go to Line…", "Ctrl+L", [this] { ask_for_line(); }, is_text);
    starts_group_ = true;
    add_edit("Toggle Comment", "Ctrl+/", [this](QTextCursor& cursor) {
      if (const QString mark = comment_mark(view()->language()); !mark.isEmpty())
        toggle_comment(cursor, mark);
    });
    add_edit("Move Lines Up", "Alt+Up", [](QTextCursor& cursor) { move_lines(cursor, false); });
    add_edit("Move Lines Down", "Alt+Down", [](QTextCursor& cursor) { move_lines(cursor, true); });
    add_edit("Duplicate Lines", "Ctrl+Shift+D", duplicate_lines);
  }

  void lead_to(const Location& place) {
    if (page() != nullptr) trail_.push_back({page()->key(), page()->view().position()});
    desk_.show(place);
    shell_.update_commands();
  }

  void show_counterpart() {
    const QString other = counterpart_of(page()->path());
    other.isEmpty() ? desk_.say("There is no header or source of this name beside it.")
                    : lead_to({other.toStdString()});
  }

  [[nodiscard]] QPoint top_of_pages() const {
    const QWidget* pages = shell_.window().centralWidget();
    return pages->mapToGlobal(QPoint(pages->width() / 2 - 160, 48));
  }

  void ask_for_component() {
    ask_for_text(&shell_.window(), top_of_pages(), "Name of the new component", "",
                 [this](const std::string& name) { return create_component(desk_, name); });
  }

  void ask_for_line() {
    CodeView* text = view();
    ask_for_text(text, top_of_pages(),
                 QString("Go to a line, from 1 to %1").arg(text->blockCount()), "",
                 [text](const std::string& typed) -> Outcome<void> {
                   const TextPosition at{qt(typed).section(':', 0, 0).toUInt(),
                                         qt(typed).section(':', 1, 1).toUInt()};
                   if (at.line == 0)
                     return problem("write a line like 12, or with its column like 12:5", "");
                   text->go_to(at);
                   text->setFocus();
                   return {};
                 });
  }

  Shell& shell_;
  Desk& desk_;
  Clangd* clangd_;
  QList<QAction*> context_actions_;
  std::vector<Location> trail_;  // where each jump came from
  bool starts_group_ = false;    // the next command
};

}  // namespace

void add_code(Shell& shell) { new CodeFeature(shell); }

}  // namespace magnetar::editor
