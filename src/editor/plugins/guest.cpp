#include "editor/plugins/guest.hpp"

#include <fmt/format.h>

#include <list>

#include "core/exception_text.hpp"
#include "core/files.hpp"
#include "editor/basics/text.hpp"

namespace magnetar::editor {
namespace {

class Guest final : public Editor {
 public:
  Guest(Visit& visit, std::string plugin) : visit_(&visit), plugin_(std::move(plugin)) {}

  void add_panel(const QString& name, Side side, std::function<QWidget*()> make) override {
    add(!name.isEmpty(), "a panel needs a name",
        [&](Additions& all) { all.panels[name] = {side, guarded(std::move(make))}; });
  }

  void add_command(const QString& name, std::function<void()> act) override {
    add(!name.isEmpty(), "a command needs a name",
        [&](Additions& all) { all.commands[name] = guarded(std::move(act)); });
  }

  void add_file_type(const QString& name, const QString& suffix, const QString& new_text,
                     std::function<QWidget*(const QString&)> make) override {
    const bool is_fit = !name.isEmpty() && suffix.size() > 1 && suffix.startsWith('.') &&
                        !suffix.contains('/') && !asset_kind_of("a" + suffix.toStdString());
    add(is_fit, "a file type needs a name, and a suffix such as .forecast that is not the engine's",
        [&](Additions& all) {
          all.file_types.push_back({name, suffix, new_text, guarded(std::move(make))});
        });
  }

  void add_property_editor(const QString& type,
                           std::function<QWidget*(EditorProperty&)> make) override {
    add(!type.isEmpty(), "a property editor needs a type", [&](Additions& all) {
      all.property_editors[type.toStdString()] = guarded(std::move(make));
    });
  }

  [[nodiscard]] QString project_folder() const override { return qt(root_.native()); }

  [[nodiscard]] std::vector<QString> files() const override {
    if (visit_ == nullptr) return {};
    return {std::from_range, workspace().files() | std::views::transform(qt)};
  }

  [[nodiscard]] QString text(const QString& named) const override {
    const std::optional<std::string> file = within(named);
    if (!file) return {};
    const Document* document = workspace().find(*file);
    return qt(document != nullptr ? document->text() : read_text(root_ / *file).value_or(""));
  }

  void set_text(const QString& named, const QString& text, const QString& action) override {
    const std::optional<std::string> file = within(named);
    if (!file) return;
    const bool was_open = workspace().find(*file) != nullptr;
    if (!workspace().open(*file).is_readable()) return complain(*file + " is no text file");
    workspace().change(*file, [&](Document& document) {
      document.set_text(action.isEmpty() ? "Edit" : action.toStdString(), text.toStdString());
    });
    if (!was_open) visit_->desk.show_unasked({*file});
  }

  void on_change(QObject* owner, std::function<void(const QString&)> tell) override {
    if (visit_ != nullptr) visit_->file_changed.listen(owner, guarded(std::move(tell)));
  }

  void open(const QString& named) override {
    if (const std::optional<std::string> file = within(named)) visit_->desk.show({*file});
  }

  void say(const QString& line) override {
    if (visit_ != nullptr) visit_->desk.say(line);
  }

 private:
  [[nodiscard]] Workspace& workspace() const { return visit_->desk.workspace; }

  void complain(const std::string& why) const {
    if (visit_ != nullptr) workspace().refused({fmt::format("the plugin '{}': {}", plugin_, why)});
  }

  void add(bool is_fit, const char* rule, const std::function<void(Additions&)>& change) const {
    if (!is_fit || visit_ == nullptr) return complain(rule);
    if (!visit_->takes_additions) return complain("only its entry point can add to the editor");
    change(visit_->additions);
  }

  // Nothing if the file is outside the project, or the plugin has been sent away.
  [[nodiscard]] std::optional<std::string> within(const QString& named) const {
    auto file = (root_ / named.toStdString()).lexically_normal().lexically_relative(root_);
    if (visit_ != nullptr && !file.empty() && file != "." && *file.begin() != "..") return file;
    complain(fmt::format("'{}' is no file of the project", named.toStdString()));
    return std::nullopt;
  }

  // An exception must not get into Qt.
  template <class Result, class... Arguments>
  [[nodiscard]] std::function<Result(Arguments...)> guarded(
      std::function<Result(Arguments...)> call) const {
    return [this, call = std::move(call)](Arguments... arguments) {
      try {
        return call(arguments...);
      } catch (...) {
        complain(current_exception_text());
        return Result();
      }
    };
  }

  QPointer<Visit> visit_;
  std::string plugin_;
  std::filesystem::path root_ = workspace().target().root;
};

}  // namespace

Visit::Visit(Desk& owner) : desk(owner), files_(owner.workspace.files()) {
  Workspace& workspace = desk.workspace;
  workspace.document_changed.listen(this, [this](const auto& file) { file_changed(qt(file)); });
  workspace.content_changed.listen(this, [this](const auto& documents, const auto& media) {
    std::vector<std::string> files = media;
    files.append_range(documents | std::views::transform(&AuthoredText::file));
    for (const std::string& file : files) {
      if (desk.workspace.find(file) == nullptr) file_changed(qt(file));
    }
  });
  workspace.files_changed.listen(this, [this] {
    const std::set<std::string> before(std::from_range, files_);
    const std::set<std::string> after(std::from_range, files_ = desk.workspace.files());
    std::vector<std::string> files;
    std::ranges::set_symmetric_difference(before, after, std::back_inserter(files));
    for (const std::string& file : files) file_changed(qt(file));
  });
}

Editor& make_guest(Visit& visit, const std::string& plugin) {
  static auto& guests = *new std::list<Guest>;
  return guests.emplace_back(visit, plugin);
}

}  // namespace magnetar::editor
