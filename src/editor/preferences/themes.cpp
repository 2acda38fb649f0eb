#include "editor/preferences/themes.hpp"

#include <QDir>
#include <QFileSystemWatcher>
#include <QScopedValueRollback>

#include "authoring/files/disk_changes.hpp"
#include "authoring/files/foresight.hpp"
#include "core/files.hpp"
#include "editor/basics/text.hpp"
#include "editor/preferences/theme_file.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/workspace/preferences.hpp"
#include "json/canonical.hpp"
#include "project/user_folder.hpp"

namespace magnetar::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ending = ".theme.json";
constexpr int rest = 100;  // in ms, since a file may be saved in several steps

bool is_built_in(const std::string& name) { return name == "Dark" || name == "Light"; }

}  // namespace

Themes::Themes(Preferences& preferences, Banner& banner)
    : QObject(&banner), preferences_(preferences), banner_(banner) {
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &Themes::load);
  // The View menu's switch is between the built-in ones.
  preferences.changed.listen(this, [this](const QString& key) {
    if (key != "light_theme" || is_loading_) return;
    preferences_.set("theme", "");
    banner_.hide();
  });
  if (!file().empty()) load();
}

fs::path Themes::folder() {
  const fs::path all = user_folder("XDG_CONFIG_HOME", ".config");
  return (all.empty() ? "/dev/null" : all) / "magnetar/themes";
}

std::vector<std::string> Themes::names() {
  std::vector<std::string> all{"Dark", "Light"};
  for (const QString& file : QDir(folder()).entryList({'*' + qt(ending)}, QDir::Files)) {
    const std::string name = file.chopped(ending.size()).toStdString();
    if (!is_built_in(name)) all.push_back(name);
  }
  return all;
}

std::string Themes::chosen() const {
  const std::string name = preferences_.get("theme").toString().toStdString();
  return !name.empty() ? name : preferences_.get("light_theme").toBool() ? "Light" : "Dark";
}

fs::path Themes::file() const {
  return is_built_in(chosen()) ? fs::path() : folder() / chosen().append(ending);
}

void Themes::choose(const std::string& name) {
  preferences_.set("theme", is_built_in(name) ? "" : qt(name));
  if (is_built_in(name)) preferences_.set("light_theme", name == "Light");
  load();
}

void Themes::load() {
  const QScopedValueRollback loading(is_loading_, true);
  Diagnostics found;
  std::optional<Theme> wanted = built_in_theme(chosen() != "Light");
  if (const fs::path path = file(); !path.empty()) {
    // A file that is replaced has to be watched anew.
    if (watcher_ != nullptr) watcher_->deleteLater();
    watcher_ = new QFileSystemWatcher(this);
    for (const fs::path& watched : {folder(), path}) {
      if (QFile::exists(watched)) watcher_->addPath(qt(watched.native()));
    }
    for (const auto signal :
         {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
      connect(watcher_, signal, this, [this] { timer_.start(rest); });
    const auto text = read_text(path);
    if (!text) found.error({path}, "the theme " + text.error());
    wanted = text ? read_theme(*text, path, found) : std::nullopt;
  }
  if (wanted) {
    preferences_.set("light_theme", !wanted->is_dark);
    if (text_of(*wanted) != text_of(theme())) use_theme(*wanted);
  }
  if (found.all().empty()) {
    banner_.hide();
  } else {
    const std::size_t more = found.all().size() - 1;
    banner_.tell(found.has_errors() ? Banner::Tone::alarm : Banner::Tone::notice,
                 qt(to_text(found.all()[0])).trimmed().replace("\n  ", "\n") +
                     (more == 0 ? "" : QString(" (and %1 more)").arg(more)),
                 {{"OK"}});
  }
  changed();
}

Outcome<void> Themes::start(const std::string& name) {
  if (std::ranges::contains(names(), name)) return problem("there is a theme of that name", "");
  std::error_code ignored;
  fs::create_directories(folder(), ignored);
  authoring::Arrival arrival(folder());
  return authoring::check_file_name(name)
      .and_then([&] { return arrival.write(text_of(theme())); })
      .and_then([&] { return arrival.land(name + std::string(ending)); })
      .transform([&] { choose(name); });
}

Outcome<void> Themes::set_color(const std::string& name, const QColor& color) {
  const fs::path path = file();
  std::optional<authoring::Json> root = authoring::parse_json(read_text(path).value_or(""));
  if (!root || root->kind != json::Kind::object)
    return problem(path.string() + " is missing or damaged", "repair it first");
  authoring::put(authoring::object_at(*root, std::string_view("colors")), name,
                 authoring::Json::string(color.name().toStdString()));
  if (const auto written = write_atomically(path, json::write_canonical(*root)); !written)
    return problem(path.string() + " " + written.error(), "");
  load();
  return {};
}

}  // namespace magnetar::editor
