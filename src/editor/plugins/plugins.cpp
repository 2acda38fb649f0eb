// Whenever the libraries that are wanted change, all plugins are sent away and loaded afresh. So a
// new build, leaving one out and withdrawing trust are the same thing.

#include "editor/plugins/plugins.hpp"

#include <fmt/format.h>

#include <QAction>
#include <QMainWindow>

#include "core/exception_text.hpp"
#include "editor/basics/text.hpp"
#include "editor/plugins/crash_witness.hpp"
#include "editor/plugins/editor_library.hpp"
#include "editor/plugins/fittings.hpp"
#include "editor/plugins/guest.hpp"
#include "editor/widgets/banner.hpp"
#include "project/user_folder.hpp"

namespace magnetar::editor {
namespace {

using live::EditorLibrary;

class Plugins final : public QObject {
 public:
  explicit Plugins(Shell& shell)
      : QObject(&shell.window()),
        shell_(shell),
        desk_(shell.desk()),
        fittings_(new Fittings(shell)),
        crash_banner_(shell.add_banner()),
        fault_banner_(shell.add_banner()) {
    desk_.workspace.analysed.listen(this, [this] { take_analysis(); });
    // A library that was missing or half copied may be whole now.
    desk_.workspace.code_changed.listen(this, [this] { tries_again_ = has_faults_; });
    desk_.workspace.trust_changed.listen(this, [this] {
      known_.clear();
      follow();
    });
  }

 private:
  [[nodiscard]] const Target& target() const { return desk_.workspace.target(); }

  [[nodiscard]] std::filesystem::path crash_record_of(const std::string& plugin) const {
    const std::filesystem::path all = user_folder("XDG_STATE_HOME", ".local/state");
    return all.empty() ? all : all / "magnetar/plugin-crashes" / target().key() / plugin;
  }
  [[nodiscard]] bool has_crashed(const std::string& plugin) const {
    std::error_code ignored;
    return exists(crash_record_of(plugin), ignored);
  }
  [[nodiscard]] QString left_out_key() const {
    return Preferences::key_in(target(), "plugins_left_out");
  }
  [[nodiscard]] bool is_left_out(const std::string& plugin) const {
    return desk_.preferences.get(left_out_key()).toStringList().contains(qt(plugin));
  }
  [[nodiscard]] bool is_wanted(const std::string& plugin) const {
    return !is_left_out(plugin) && !has_crashed(plugin);
  }

  void choose(const std::string& plugin, bool wants_it) {
    QStringList names = desk_.preferences.get(left_out_key()).toStringList();
    names.removeAll(qt(plugin));
    if (!wants_it) names << qt(plugin);
    desk_.preferences.set(left_out_key(), names);
    std::error_code ignored;
    remove(crash_record_of(plugin), ignored);
    follow();
  }

  static bool is_same(const std::vector<EditorLibrary>& some,
                      const std::vector<EditorLibrary>& others) {
    return std::ranges::equal(some, others, [](const auto& one, const auto& other) {
      return one.plugin == other.plugin && one.sha256 == other.sha256;
    });
  }

  // While the project's C++ has errors, its last good library stays.
  void take_analysis() {
    const live::Analysis& analysis = desk_.workspace.analysis();
    if (!target().is_trusted || desk_.workspace.is_building()) return;
    std::vector<EditorLibrary> named;
    for (const EditorLibrary& library : analysis.editor_libraries) {
      const auto last = std::ranges::find(known_, library.plugin, &EditorLibrary::plugin);
      if (!library.file.empty() || last != known_.end())
        named.push_back(library.file.empty() ? *last : library);
    }
    for (const EditorLibrary& last : known_) {
      if (analysis.lacks_code && !std::ranges::contains(named, last.plugin, &EditorLibrary::plugin))
        named.push_back(last);
    }
    if (!is_same(std::exchange(known_, named), named) || tries_again_) follow();
  }

  void follow() {
    std::vector<EditorLibrary> wanted = known_;
    std::erase_if(wanted, [this](const EditorLibrary& one) { return !is_wanted(one.plugin); });
    show_switches();
    ask_about_crash();
    if (!std::exchange(tries_again_, false) && is_same(wanted, loaded_)) return;
    loaded_ = wanted;
    visit_ = std::make_unique<Visit>(desk_);
    QStringList faults;
    for (const EditorLibrary& library : wanted) {
      if (const Outcome<void> outcome = load(library); !outcome) {
        faults << as_sentence({fmt::format("the editor cannot load the plugin '{}': {}",
                                           library.plugin, outcome.error().message),
                               outcome.error().hint});
      }
    }
    fault_banner_->hide();
    has_faults_ = !faults.isEmpty();
    if (has_faults_) fault_banner_->tell(Banner::Tone::alarm, faults.join('\n'), {{"OK"}});
    visit_->takes_additions = false;
    fittings_->take(std::move(visit_->additions));
  }

  Outcome<void> load(const EditorLibrary& library) {
    CrashWitness witness(crash_record_of(library.plugin));
    const Outcome<EditorEntryPoint*> entry_point = load_editor_library(library);
    if (!entry_point) return std::unexpected(entry_point.error());
    witness.watch_library_at(reinterpret_cast<const void*>(*entry_point));
    const Additions before = visit_->additions;
    try {
      (*entry_point)(make_guest(*visit_, library.plugin));
    } catch (...) {
      visit_->additions = before;
      return problem("its entry point failed: " + current_exception_text(), "");
    }
    return {};
  }

  void show_switches() {
    for (const EditorLibrary& library : known_) {
      const std::string plugin = library.plugin;
      if (switches_.contains(plugin)) continue;
      switches_[plugin] =
          shell_.add_command({.menu = plugins_menu,
                              .caption = "Use " + as_caption(plugin) + " in the Editor",
                              .act = [this, plugin] { choose(plugin, !is_wanted(plugin)); },
                              .is_on = [this, plugin] { return is_wanted(plugin); }});
    }
    for (const auto& [plugin, action] : switches_)
      action->setVisible(std::ranges::contains(known_, plugin, &EditorLibrary::plugin));
    shell_.update_commands();
  }

  void ask_about_crash() {
    const auto found = std::ranges::find_if(
        known_, [this](const EditorLibrary& one) { return has_crashed(one.plugin); });
    if (found == known_.end()) return crash_banner_->hide();
    const std::string plugin = found->plugin;
    crash_banner_->tell(Banner::Tone::alarm,
                        "The plugin '" + qt(plugin) +
                            "' crashed the editor, so it has not been loaded. The game has its "
                            "components and nodes either way.",
                        {{"Leave It Out", [this, plugin] { choose(plugin, false); }},
                         {"Load It Again", [this, plugin] { choose(plugin, true); }}});
  }

  Shell& shell_;
  Desk& desk_;
  Fittings* fittings_;
  Banner* crash_banner_;
  Banner* fault_banner_;
  std::vector<EditorLibrary> known_;
  std::vector<EditorLibrary> loaded_;
  std::map<std::string, QAction*> switches_;
  std::unique_ptr<Visit> visit_;
  bool has_faults_ = false;
  bool tries_again_ = false;
};

}  // namespace

void add_plugins(Shell& shell) { new Plugins(shell); }

}  // namespace magnetar::editor
