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

std::size_t Levels::hash_of(const std::string& file) const {
  const Document* document = desk_.workspace.find(file);
  return document != nullptr ? std::hash<std::string>()(document->text()) : 0;
}

void Levels::together(const std::string& one, const std::string& other,
                      const std::function<void()>& edit) {
  std::array<Step, 2> steps{{{one, hash_of(one)}, {other, hash_of(other)}}};
  edit();
  for (Step& step : steps) step.after = hash_of(step.file);
  if (std::ranges::any_of(steps, [](const Step& step) { return step.before == step.after; }))
    return;
  links_.push_back(steps);
  links_.push_back({steps[1], steps[0]});
}

void Levels::travel(const std::string& file, bool is_redo) {
  const auto go = is_redo ? &Document::redo : &Document::undo;
  const auto from = is_redo ? &Step::before : &Step::after;
  const auto to = is_redo ? &Step::after : &Step::before;
  const std::size_t was = links_.empty() ? 0 : hash_of(file);
  desk_.workspace.change(file, go);
  for (const auto& [own, partner] : links_ | std::views::reverse) {
    if (own.file != file || own.*from != was || own.*to != hash_of(file)) continue;
    if (hash_of(partner.file) == partner.*from) return desk_.workspace.change(partner.file, go);
    // After the menu has said what it did.
    return QTimer::singleShot(0, this, [this, other = partner.file] {
      desk_.workspace.refused(
          {other + " was part of that step, but has been edited or closed since",
           "so it stays as it is"});
    });
  }
}

}  // namespace magnetar::editor
