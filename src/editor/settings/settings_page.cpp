#include "editor/settings/settings_page.hpp"

#include <QElapsedTimer>
#include <QScopedValueRollback>

#include "authoring/language/wording.hpp"
#include "authoring/settings/toml_text.hpp"
#include "editor/basics/text.hpp"
#include "editor/code/text/find_bar.hpp"
#include "editor/look/icons.hpp"
#include "editor/pages/code_view.hpp"
#include "editor/pages/standing.hpp"
#include "editor/project/sectioned_page.hpp"
#include "editor/settings/setting_forms.hpp"
#include "editor/shell.hpp"
#include "editor/widgets/banner.hpp"

namespace magnetar::editor {
namespace {

constexpr const char* general = "General";
constexpr const char* input_map = "Input Map";
constexpr const char* plugins = "Plugins";
constexpr const char* permissions = "Permissions";
constexpr const char* as_text = "As Text";

QString title_of(const live::SettingsEntry& subsystem) {
  return subsystem.table == "input" ? input_map : qt(authoring::as_words(subsystem.table));
}

class SettingsPage final : public SectionedPage {
 public:
  explicit SettingsPage(Desk& desk) : SectionedPage(desk) {
    desk.workspace.open(settings_file);
    desk.workspace.document_changed.listen(this, [this](const std::string& file) {
      if (file != settings_file) return;
      follow();
      if (document().is_modified()) desk_.say("Settings take effect when they are saved.");
    });
    desk.workspace.analysed.listen(this, [this] { follow(); });
    follow();
  }

  // The view outlives this, and announces a last change.
  ~SettingsPage() override {
    if (text_ != nullptr) text_->document()->disconnect(this);
  }

  [[nodiscard]] std::string key() const override { return settings_file; }
  [[nodiscard]] QString title() const override { return "Project Settings"; }
  [[nodiscard]] QIcon picture() const override { return icon(Icon::gear); }
  void show_place(const Location& place) override {
    if (place.position.line == 0) return;
    show_section(as_text);
    text_->go_to(place.position);
  }
  bool begin_finding() override {
    show_section(as_text);
    text_->find_bar().begin(false);
    return true;
  }

 protected:
  [[nodiscard]] std::string content() const override {
    return document().text() + desk_.workspace.analysis().start_scene;
  }

  void fill(Form& form) override {
    if (section() == general) return fill_general_settings(form);
    if (section() == input_map) return fill_input_map(form);
    for (const live::SettingsEntry& subsystem : form.vocabulary().settings()) {
      if (section() == title_of(subsystem)) fill_subsystem_settings(form, subsystem);
    }
    if (section() == plugins) fill_plugin_settings(form);
    if (section() == permissions) fill_permissions(form);
  }

  // What is damaged can only be repaired as text.
  QWidget* own_view() override {
    if (section() != as_text && !damage_ && document().is_readable()) return nullptr;
    if (text_ == nullptr) {
      text_ = new CodeView(Language::toml);
      connect(text_->document(), &QTextDocument::contentsChanged, this, &SettingsPage::take_typing);
    }
    const QScopedValueRollback following(is_following_, true);
    text_->show_text(document().text());
    text_->document()->setModified(false);
    text_->setReadOnly(!document().is_readable());
    return text_;
  }

 private:
  [[nodiscard]] const Document& document() const { return *desk_.workspace.find(settings_file); }

  void take_typing() {
    constexpr int pause = 1000;  // in ms; after it, typing is a new step of the history
    if (is_following_ || !text_->document()->isModified()) return;
    const bool goes_on = since_typing_.isValid() && !since_typing_.hasExpired(pause);
    since_typing_.start();
    desk_.workspace.change(settings_file, [&](Document& edited) {
      const char* label = text_->edit_label();
      edited.set_text(label != nullptr ? label : "Typing", text_->exact_text(),
                      goes_on && label == nullptr);
    });
  }

  void follow() {
    const auto read = authoring::read_toml(document().text());
    damage_ = read ? std::nullopt : std::optional(read.error());
    QStringList names{general, input_map};
    for (const live::SettingsEntry& subsystem : desk_.workspace.vocabulary()->settings())
      names << title_of(subsystem);
    names << plugins << permissions << as_text;
    names.removeDuplicates();
    set_sections(names);
    if (damage_) show_section(as_text);
    refresh();
    show_standing();
  }

  void show_standing() {
    // A folder that is no project yet has never had the file.
    const bool is_new = !desk_.workspace.target().has_settings && !document().is_on_disk();
    if (!is_new && tell_standing(*banner_, desk_.workspace, settings_file)) return;
    const std::vector<Diagnostic>& all = desk_.workspace.analysis().diagnostics;
    const auto own = std::ranges::find(all, std::string(settings_file),
                                       [](const Diagnostic& one) { return one.location.file; });
    if (damage_) {
      tell_of(*damage_);
    } else if (own != all.end() && !document().is_modified()) {
      tell_of(*own);
    } else {
      banner_->hide();
    }
  }

  void tell_of(const Diagnostic& fault) {
    const std::uint32_t line = fault.location.position.line;
    std::vector<Banner::Offer> offers;
    if (line != 0) {
      offers.push_back({"Show", [this, place = fault.location] {
                          show_place(place);
                          text_->setFocus();
                          show_standing();
                        }});
    }
    banner_->tell(fault.severity == Severity::error ? Banner::Tone::alarm : Banner::Tone::notice,
                  (line == 0 ? QString() : QString("Line %1: ").arg(line)) +
                      as_sentence({fault.message, fault.hint}),
                  offers);
  }

  CodeView* text_ = nullptr;
  std::optional<Diagnostic> damage_;
  bool is_following_ = false;
  QElapsedTimer since_typing_;
};

}  // namespace

void add_settings(Shell& shell) {
  Desk& desk = shell.desk();
  const auto make = [&desk] { return new SettingsPage(desk); };
  shell.add_page_kind(
      [make](const std::string& file) { return file == settings_file ? make() : nullptr; });
  const auto add = [&](const char* caption, const char* keys, const char* section) {
    shell.add_command({"Project", caption, keys, [=, &shell] {
                         Page* page = shell.show_page(settings_file, make);
                         if (auto* own = dynamic_cast<SettingsPage*>(page))
                           own->show_section(section);
                         page->setFocus();
                       }});
  };
  add("Project Settings…", "Ctrl+Alt+S", general);
  add("Input Map…", "", input_map);
  add("Project Settings as Text", "", as_text);
}

}  // namespace magnetar::editor
