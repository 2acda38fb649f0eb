#include "editor/level/levels.hpp"

#include <QWidget>

#include "authoring/staging/art_shelf.hpp"
#include "core/files.hpp"
#include "editor/level/running_level.hpp"

namespace magnetar::editor {

Levels::Levels(Desk& desk)
    : desk_(desk), art_(std::make_unique<authoring::ArtShelf>(desk.workspace.target())) {
  Workspace& workspace = desk.workspace;
  workspace.content_changed.listen(this, [this](const auto& documents, const auto& media) {
    art_->reload(media);
    if (art_->is_loading()) art_poller_.start();
    for (const AuthoredText& document : documents) {
      if (const auto level = open_.find(document.file); level != open_.end())
        level->second->note_change();
      if (asset_kind_of(document.file) != AssetKind::prefab) continue;
      closed_prefabs_.erase(document.file);
      drop_prefabs();
    }
    changed();
  });
  workspace.files_changed.listen(this, [this] {
    closed_prefabs_.clear();
    drop_prefabs();
    changed();
  });
  workspace.analysed.listen(this, [this] {
    if (types_ == nullptr || &types_->vocabulary() == desk_.workspace.vocabulary().get()) return;
    types_.reset();
    drop_prefabs();
    changed();
  });
  desk.play.phase_changed.listen(this, [this] { follow_game(); });
  desk.preferences.changed.listen(this, [this](const QString& key) {
    if (key.startsWith("level/")) changed();
  });
  art_poller_.setInterval(20);
  connect(&art_poller_, &QTimer::timeout, this, &Levels::poll_art);
}

Levels::~Levels() = default;

OpenLevel& Levels::of(const std::string& file) {
  std::unique_ptr<OpenLevel>& level = open_[file];
  if (level == nullptr) level = std::make_unique<OpenLevel>(desk_, file);
  return *level;
}

OpenLevel& Levels::shown_for(const std::string& file) {
  return shows_game() && asset_kind_of(file) == AssetKind::scene ? *running_ : of(file);
}

OpenLevel* Levels::current() {
  const std::string& file = desk_.subject().file;
  if (is_level(file) && desk_.workspace.find(file) != nullptr) return &shown_for(file);
  return running_.get();
}

void Levels::show_game(bool does) {
  shows_game_ = does;
  changed();
  selection_changed();
}

bool Levels::is_game_looked_at() {
  return current() == running_.get() &&
         (!running_->selection().empty() ||
          (outliner != nullptr && !outliner->visibleRegion().isEmpty()));
}

void Levels::follow_game() {
  const bool has_world =
      desk_.play.is_running() || desk_.play.phase() == PlaySession::Phase::crashed;
  if (has_world == has_game()) return;
  const OpenLevel* edited = has_world ? current() : nullptr;
  running_ = has_world ? std::make_unique<RunningLevel>(
                             desk_, edited != nullptr ? edited->selection() : EntityPaths())
                       : nullptr;
  show_game(true);
}

void Levels::drop_prefabs() {
  prefabs_.reset();
  ++prefabs_revision_;
}

authoring::PrefabShelf& Levels::prefabs() {
  const Workspace& workspace = desk_.workspace;
  if (types_ == nullptr)
    types_ = std::make_shared<authoring::ComponentTypes>(workspace.vocabulary());
  if (prefabs_ != nullptr) return *prefabs_;
  const auto read = [this, &workspace](const std::string& file) -> std::shared_ptr<const Json> {
    if (const Document* open = workspace.find(file)) return open->json();
    const auto [known, is_new] = closed_prefabs_.try_emplace(file);
    if (!is_new) return known->second;
    if (auto parsed = authoring::parse_json(read_text(workspace.target().root / file).value_or("")))
      known->second = std::make_shared<const Json>(std::move(*parsed));
    return known->second;
  };
  return *(prefabs_ = std::make_unique<authoring::PrefabShelf>(types_, workspace.files(), read));
}

authoring::Art& Levels::art() {
  art_->use(desk_.workspace.vocabulary());
  if (!art_poller_.isActive()) art_poller_.start();
  return *art_;
}

bool Levels::is_loading_art() const { return art_->is_loading(); }

void Levels::poll_art() {
  const std::optional<std::vector<Diagnostic>> notes = art_->poll();
  if (!art_->is_loading()) art_poller_.stop();
  if (!notes) return;
  for (const Diagnostic& note : *notes) {
    std::string text = to_text(note);
    text.pop_back();
    desk_.play.heard(
        {{note.severity == Severity::error ? Message::Kind::error : Message::Kind::warning, text,
          note.location}});
  }
  ++art_revision_;
  changed();
}

void Levels::set_tool(authoring::Tool tool) {
  tool_ = tool;
  changed();
}

void Levels::link(const std::string& label, const std::string& one, const std::string& other) {
  links_.emplace(std::pair(label, one), other);
  links_.emplace(std::pair(label, other), one);
}

void Levels::travel(const std::string& file, bool is_redo) {
  const auto next = [&](const std::string& in) {
    const Document* document = desk_.workspace.find(in);
    return document == nullptr ? "" : is_redo ? document->redo_label() : document->undo_label();
  };
  const std::string label = next(file);
  std::vector<std::string> files{file};
  for (auto [link, end] = links_.equal_range({label, file}); link != end && files.size() == 1;
       ++link) {
    if (next(link->second) == label) files.push_back(link->second);
  }
  for (const std::string& one : files)
    desk_.workspace.change(one, is_redo ? &Document::redo : &Document::undo);
}

}  // namespace magnetar::editor
