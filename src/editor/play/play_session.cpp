#include "editor/play/play_session.hpp"

#include <fmt/format.h>

#include <QThreadPool>
#include <algorithm>

#include "editor/play/game_link.hpp"
#include "editor/play/stored_wishes.hpp"

namespace magnetar::editor {
namespace {

constexpr int poll_interval = 16;  // in ms
constexpr std::uint32_t most_instances = 500;

}  // namespace

PlaySession::PlaySession(Workspace& workspace, Preferences& preferences)
    : workspace_(workspace),
      preferences_(preferences),
      frames_(std::make_shared<FrameBox>()),
      wishes_(load_wishes(preferences, workspace.target())) {
  poller_.setInterval(poll_interval);
  connect(&poller_, &QTimer::timeout, this, &PlaySession::poll);
  deadline_.setSingleShot(true);
  deadline_.setInterval(1500);
  connect(&deadline_, &QTimer::timeout, this, &PlaySession::end);
  workspace.content_changed.listen(this, [this](const auto& documents, const auto& media) {
    if (link_ && phase_ != Phase::crashed)
      link_->post([=](live::Controller& game) { game.edit(documents, media); });
  });
  workspace.code_changed.listen(this, [this] {
    if (link_ && phase_ != Phase::crashed) link_->post(&live::Controller::restart);
  });
  workspace.trust_changed.listen(this, [this] { end(); });
  workspace.analysed.listen(this, [this] { look_at(debug_.file); });
}

PlaySession::~PlaySession() = default;

int PlaySession::process_id() const { return link_ ? link_->process_id() : 0; }

void PlaySession::become(Phase phase) {
  if (link_) link_->set_moving(phase == Phase::playing);
  if (std::exchange(phase_, phase) != phase) phase_changed();
}

void PlaySession::send(live::Order order) {
  if (link_) link_->send(std::move(order));
}

void PlaySession::play(const std::string& file) {
  if (deadline_.isActive()) end();
  if (phase_ == Phase::crashed) return launch(file.empty() ? std::string(played_file_) : file);
  if (phase_ == Phase::stopped || !file.empty()) return launch(file);
  if (phase_ == Phase::starting) return;
  leave_stop();
  send(live::Play{});
  become(Phase::playing);
}

void PlaySession::launch(const std::string& file) {
  end();
  played_file_ = file;
  std::vector<std::string> command = workspace_.command("serve", file);
  command.emplace_back("--frames");
  link_ = std::make_unique<GameLink>(live::Controller::Options{std::move(command)},
                                     workspace_.unsaved_assets(), frames_);
  messages_.push_back({Message::Kind::editor, (file.empty() ? "The game" : file) + " starts."});
  debug_.faults.clear();
  faults_changed();
  send_wishes();
  poller_.start();
  become(Phase::starting);
}

void PlaySession::pause() {
  if (phase_ == Phase::playing) send(live::Pause{});
}

void PlaySession::step_tick() {
  if (phase_ == Phase::playing || phase_ == Phase::paused) send(live::Step{});
}

void PlaySession::resume(live::Stride stride) {
  if (phase_ != Phase::halted) return;
  leave_stop();
  send(live::Resume{stride});
  become(phase_after_stop_);
}

void PlaySession::leave_stop() {
  if (!std::exchange(debug_.stop, std::nullopt)) return;
  marks_changed();
  values_changed();
}

// It gets a moment for its `end_play`.
void PlaySession::stop() {
  if (!is_running() || deadline_.isActive()) return end();
  send(live::Stop{});
  deadline_.start();
}

void PlaySession::end() {
  deadline_.stop();
  poller_.stop();
  if (link_ == nullptr) return;
  QThreadPool::globalInstance()->start([link = link_.release()] { delete link; });
  debug_ = {.file = debug_.file, .component = debug_.component, .faults = debug_.faults};
  watched_ = Entity::none;
  is_behind_ = false;
  become(Phase::stopped);
  marks_changed();
  values_changed();
}

void PlaySession::wish(const std::function<void(DebugWishes&)>& change) {
  change(wishes_);
  store_wishes(wishes_, preferences_, workspace_.target());
  if (!wishes_.shows_heat) debug_.seconds.clear();
  send_wishes();
  marks_changed();
  values_changed();
}

void PlaySession::send_wishes() {
  live::Debug order{.breaks_on_error = wishes_.breaks_on_error, .traced_entity = debug_.instance};
  for (const auto& [at, condition] : wishes_.breakpoints)
    order.breakpoints.push_back(
        {at, condition, at.file == debug_.file ? debug_.instance : Entity::none});
  if (wishes_.traces() && !debug_.file.empty()) order.traced_files = {debug_.file};
  send(std::move(order));
  send(live::TimeNodes{wishes_.shows_heat});
  send(live::UseNative{wishes_.uses_native});
}

void PlaySession::look_at(const std::string& file) {
  const authoring::TypeEntry* type =
      file.empty() ? nullptr : workspace_.vocabulary()->type_in(file);
  const std::string component = type != nullptr ? type->name : "";
  if (file == debug_.file && component == debug_.component) return;
  debug_.file = file;
  debug_.component = component;
  debug_.instances.clear();
  polls_ = 0;
  pick_instance(Entity::none);
}

void PlaySession::pick_instance(Entity entity) {
  debug_.instance = entity;
  send_wishes();
  watch_instance();
  values_changed();
}

void PlaySession::watch_instance() {
  const Entity first = debug_.instances.empty() ? Entity::none : debug_.instances[0].entity;
  const Entity wanted = debug_.instance != Entity::none ? debug_.instance : first;
  if (std::exchange(watched_, wanted) == wanted) return;
  debug_.properties.clear();
  send_watch();
}

void PlaySession::inspect(std::vector<Entity> entities) {
  if (std::exchange(inspected_, std::move(entities)) != inspected_) send_watch();
}

void PlaySession::send_watch() {
  live::Watch watch{inspected_};
  if (watched_ != Entity::none && !std::ranges::contains(inspected_, watched_))
    watch.entities.push_back(watched_);
  send(std::move(watch));
}

void PlaySession::pick_frame(std::size_t index) {
  debug_.frame_index = index;
  if (const live::StackFrame* frame = debug_.frame())
    halted_at({.file = frame->at.file, .graph = frame->at.graph, .node = frame->at.node});
  marks_changed();
  values_changed();
}

void PlaySession::poll() {
  const GameLink* polled = link_.get();
  for (const live::News& news : link_->take_news()) {
    if (link_.get() == polled) std::visit([&](const auto& one) { on(one); }, news);
  }
  if (!messages_.empty()) heard(std::exchange(messages_, {}));
  if (!is_running() || debug_.component.empty()) return;
  if (polls_ % 6 == 0 && wishes_.traces()) send(live::AskTrail{});
  if (polls_ % 60 == 0) send(live::AskEntities{debug_.component, most_instances});
  ++polls_;
}

void PlaySession::note(const Diagnostic& diagnostic) {
  std::string text = magnetar::to_text(diagnostic);
  text.pop_back();
  const bool is_error = diagnostic.severity == Severity::error;
  messages_.push_back({is_error ? Message::Kind::error : Message::Kind::warning, std::move(text),
                       diagnostic.location});
}

void PlaySession::on(const live::Report& report) {
  std::visit([&](const auto& one) { on(one); }, report);
  reported(report);
}

void PlaySession::on(const live::Crash& crash) {
  messages_.push_back({Message::Kind::error,
                       live::to_text(crash),
                       {.file = crash.at.file, .graph = crash.at.graph, .node = crash.at.node}});
  if (crash.was_successor) return;
  if (deadline_.isActive()) return end();
  leave_stop();
  become(Phase::crashed);
  crashed(crash);
}

void PlaySession::on(const live::Restarted& restarted) {
  for (const Diagnostic& diagnostic : restarted.diagnostics) note(diagnostic);
  messages_.push_back(
      {Message::Kind::editor, restarted.has_succeeded
                                  ? "The game has taken the new C++ and settings."
                                  : "The game runs on with its old C++ and settings."});
  if (restarted.has_succeeded && phase_ == Phase::starting) send(live::Play{});
}

void PlaySession::on(const live::Edited& edited) {
  if (phase_ == Phase::crashed) return;
  if (phase_ == Phase::starting && !edited.is_taken) {
    for (const Diagnostic& diagnostic : edited.diagnostics) note(diagnostic);
    debug_.faults = edited.diagnostics;
    end();
    faults_changed();
    return failed_to_start();
  }
  if (phase_ == Phase::starting) return send(live::Play{});
  if (std::exchange(is_behind_, !edited.is_taken) != is_behind_) phase_changed();
  if (!edited.is_taken) return;
  for (const Diagnostic& diagnostic : edited.diagnostics) note(diagnostic);
  // Any that is still there will be told again.
  if (std::exchange(debug_.faults, {}).empty()) return;
  faults_changed();
  marks_changed();
}

void PlaySession::on(const live::Loaded& loaded) {
  screen_ = {static_cast<float>(loaded.project.screen_width),
             static_cast<float>(loaded.project.screen_height)};
}

void PlaySession::on(const live::Status& status) {
  if (phase_ == Phase::crashed || status.phase == live::Status::Phase::ready) return;
  phase_after_stop_ = status.phase == live::Status::Phase::playing ? Phase::playing : Phase::paused;
  if (phase_ != Phase::halted) become(phase_after_stop_);
}

void PlaySession::on(const live::Ended& ended) {
  messages_.push_back(
      {Message::Kind::editor, fmt::format("The game ended at tick {}.", ended.tick)});
  end();
}

void PlaySession::on(const live::Printed& printed) {
  messages_.push_back({Message::Kind::printed, printed.line});
}

void PlaySession::on(const live::Logged& logged) {
  if (!logged.diagnostic) return messages_.push_back({Message::Kind::logged, logged.text});
  note(*logged.diagnostic);
  const Location& at = logged.diagnostic->location;
  // At its end the game says how often each was repeated.
  const bool is_known = std::ranges::any_of(debug_.faults, [&](const Diagnostic& known) {
    const Location& other = known.location;
    return !at.node.empty() && std::tie(other.file, other.graph, other.node, other.pin) ==
                                   std::tie(at.file, at.graph, at.node, at.pin);
  });
  if (is_known) return;
  debug_.faults.push_back(*logged.diagnostic);
  faults_changed();
  marks_changed();
}

void PlaySession::on(const live::Refused& refused) {
  if (is_running()) workspace_.refused({refused.why, ""});
}

void PlaySession::on(const live::Entities& listed) {
  if (listed.component.empty()) return;
  debug_.instances = listed.entities;
  if (debug_.instance != Entity::none &&
      !std::ranges::contains(debug_.instances, debug_.instance, &live::EntityEntry::entity))
    return pick_instance(Entity::none);
  watch_instance();
  values_changed();
}

void PlaySession::on(const live::Properties& properties) {
  debug_.properties = properties.components;
  std::erase_if(debug_.properties, [&](const auto& values) { return values.entity != watched_; });
  values_changed();
}

void PlaySession::on(const live::Tiers& tiers) {
  debug_.tiers = tiers.classes;
  values_changed();
}

void PlaySession::on(const live::Times& times) {
  if (!wishes_.shows_heat) return;
  debug_.seconds.clear();
  for (live::NodeTime time : times.nodes) {
    time.at.node.resize(std::min(time.at.node.find('.'), time.at.node.size()));
    debug_.seconds[time.at] += time.seconds;
  }
  marks_changed();
  values_changed();
}

void PlaySession::on(const live::Debugging& debugging) {
  if (debugging.problems.size() != wishes_.breakpoints.size()) return;
  debug_.breakpoint_problems.clear();
  for (std::size_t i = 0; const auto& [at, condition] : wishes_.breakpoints) {
    if (const std::string& why = debugging.problems[i++]; !why.empty())
      debug_.breakpoint_problems[at] = why;
  }
  marks_changed();
}

void PlaySession::on(const live::Stopped& stopped) {
  // It comes again after a value has been changed.
  const std::size_t frame = debug_.stop ? debug_.frame_index : 0;
  if (phase_ == Phase::starting) phase_after_stop_ = Phase::playing;
  debug_.stop = as_drawn(stopped);
  become(Phase::halted);
  pick_frame(frame);
}

void PlaySession::on(const live::Trail& trail) {
  if (debug_.take(trail)) marks_changed();
}

}  // namespace magnetar::editor
