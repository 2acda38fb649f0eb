#include "live/control/supervisor.hpp"

#include <algorithm>

namespace magnetar::live {
namespace {

using namespace std::chrono_literals;

// A game that keeps dying with nobody having played or changed it will go on doing so.
constexpr int most_unprompted_losses = 3;
constexpr std::size_t most_held_orders = 1 << 16;
// A hang shows on no descriptor.
constexpr auto longest_sleep = 50ms;

template <class... Kinds>
bool is_any_of(const Order& order) {
  return (std::holds_alternative<Kinds>(order) || ...);
}

}  // namespace

Supervisor::Supervisor(Controller::Options options, std::vector<Document> documents)
    : options_(std::move(options)), documents_(std::move(documents)) {
  launch(Load::everything);
}

void Supervisor::launch(Load load) {
  child_ = std::make_unique<Child>(options_);
  run_ = {.load = load, .last_edit_at_launch = last_edit_};
  send_edit(load == Load::everything ? documents_.everything() : documents_.good_set());
  if (load == Load::good_set) {
    run_.lacks_later_edits = true;
    turn_down_edits("the game was lost twice while it took this edit");
  } else if (load == Load::good_set_then_later_edits && documents_.has_later_edits()) {
    run_.is_taking_later_edits = true;
    send_edit(documents_.later_edits());
  }
  send_standing_orders();
}

void Supervisor::send_edit(const Edit& edit) {
  const auto sent = child_->send(edit);
  if (sent) return;
  run_.lacks_later_edits = true;
  hear(Edited{.number = edit.number,
              .diagnostics = {{.message = "the edit cannot be sent: " + sent.error()}}});
}

void Supervisor::send_standing_orders() {
  for (const auto& [kind, order] : standing_orders_) deliver(order);
}

std::uint64_t Supervisor::edit(std::vector<Document> documents, std::vector<std::string> media) {
  Edit edit{++last_edit_, std::move(documents), std::move(media)};
  documents_.add(edit);
  unprompted_losses_ = 0;
  if (successor_) successor_->edit(edit);
  if (child_) {
    if (std::exchange(run_.lacks_later_edits, false))
      edit.documents = documents_.later_edits().documents;
    send_edit(edit);
  } else if (!successor_) {
    launch(Load::everything);
  }
  return last_edit_;
}

void Supervisor::send(Order order) {
  if (auto* changes = std::get_if<Edit>(&order)) {
    edit(std::move(changes->documents), std::move(changes->media));
    return;
  }
  if (is_any_of<Debug, Watch, UseNative, TimeNodes>(order)) {
    standing_orders_.insert_or_assign(order.index(), order);
    if (!child_) return;
  }
  if (is_any_of<Stop>(order) && successor_) {
    successor_->fail("the game was stopped");
    fail_handover();
    send_held_orders();
    if (!child_) turn_down_edits("the game was stopped before it took this edit");
  }
  // The rest pass, since the old child may have to leave a breakpoint before it can be saved.
  const bool needs_world = is_any_of<Play, Pause, Step, Input, SetProperty, Restore>(order);
  const bool must_wait = successor_ && (!child_ || (needs_world && has_asked_for_world_));
  if (!must_wait) {
    deliver(order);
  } else if (held_orders_.size() < most_held_orders) {
    if (run_.is_at_stop && child_ && is_any_of<Play>(order)) deliver(Resume{Stride::run});
    held_orders_.push_back(std::move(order));
  } else {
    news_.emplace_back(Refused{"too many orders are waiting for the restart"});
  }
}

void Supervisor::deliver(const Order& order) {
  const auto sent = child_ ? child_->send(order) : std::unexpected("no game is running");
  if (!sent) {
    news_.emplace_back(Refused{sent.error()});
    return;
  }
  if (is_any_of<Play, Resume, Stop>(order)) run_.is_at_stop = false;
  if (is_any_of<Play, Step>(order)) unprompted_losses_ = 0;
  if (is_any_of<Play, Pause, Step, AskState>(order)) run_.is_told_to_play = is_any_of<Play>(order);
  if (is_any_of<AskState>(order)) run_.state_askers.push_back(Asker::caller);
}

// Edits that were sent as one get the same answer.
void Supervisor::settle_edits(const Edited& edited) {
  if (edited.is_taken) documents_.note_taken(edited.number);
  for (const std::uint64_t number : documents_.answer(edited.number)) {
    Edited answer = edited;
    answer.number = number;
    news_.emplace_back(std::move(answer));
  }
}

void Supervisor::hear(Report report) {
  if (const auto* edited = std::get_if<Edited>(&report)) {
    if (edited->number != 0) run_.is_taking_later_edits = false;
    const bool is_awaited = documents_.awaits(edited->number);
    settle_edits(*edited);
    if (is_awaited) return;
  } else if (std::holds_alternative<Stopped>(report)) {
    run_.is_at_stop = true;
  } else if (const auto* status = std::get_if<Status>(&report)) {
    run_.has_world = status->phase != Status::Phase::ready;
  } else if (auto* state = std::get_if<State>(&report); state && !run_.state_askers.empty()) {
    const Asker asker = run_.state_askers.front();
    run_.state_askers.pop_front();
    if (asker == Asker::successor) hand_over(std::move(*state));
    if (asker != Asker::caller) return;
  }
  news_.emplace_back(std::move(report));
}

void Supervisor::turn_down_edits(const std::string& why) {
  settle_edits({.number = last_edit_, .diagnostics = {{.message = why}}});
}

// None if the same again would end the same way, or if no game is wanted.
std::optional<Supervisor::Load> Supervisor::next_load() const {
  const bool has_new_edits = last_edit_ != run_.last_edit_at_launch;
  const auto everything_if = [](bool holds) {
    return holds ? std::optional(Load::everything) : std::nullopt;
  };
  if (child_->is_leaving()) return everything_if(has_new_edits && documents_.awaits(last_edit_));
  if (!child_->has_loaded()) {
    return everything_if(documents_.has_later_edits() &&
                         (has_new_edits || run_.load == Load::good_set_then_later_edits));
  }
  if (unprompted_losses_ > most_unprompted_losses) return std::nullopt;
  const bool are_edits_to_blame = run_.is_taking_later_edits && !has_new_edits;
  return are_edits_to_blame || run_.lacks_later_edits ? Load::good_set
                                                      : Load::good_set_then_later_edits;
}

void Supervisor::replace_lost_child() {
  take_frame();
  if (child_->crash()) news_.emplace_back(*child_->crash());
  ++unprompted_losses_;
  const std::optional<Load> load = next_load();
  dismiss(std::move(child_));
  run_.state_askers.clear();
  // A fresh child would only wait for the build that the successor has begun.
  if (successor_) return;
  if (load) return launch(*load);
  turn_down_edits("the game was lost before it took this edit");
}

void Supervisor::dismiss(std::unique_ptr<Child> child) {
  if (auto process = child ? child->dismiss() : nullptr) dying_.push_back(std::move(process));
}

std::vector<News> Supervisor::poll() {
  if (child_) {
    for (Report& report : child_->poll()) hear(std::move(report));
    if (child_->is_over()) replace_lost_child();
  }
  if (successor_) advance_handover();
  std::erase_if(dying_, [](const auto& process) { return process->ending().has_value(); });
  return std::exchange(news_, {});
}

void Supervisor::await(std::chrono::milliseconds longest) {
  if (!news_.empty()) return;
  std::vector<pollfd> watched;
  for (const Child* child : {child_.get(), successor_ ? successor_->child.get() : nullptr}) {
    if (child == nullptr) continue;
    if (child->is_over()) return;
    child->add_descriptors(watched);
  }
  for (const auto& process : dying_) watched.push_back({process->ending_descriptor(), POLLIN});
  ::poll(watched.data(), watched.size(),
         static_cast<int>(std::clamp(longest, 0ms, longest_sleep).count()));
}

void Supervisor::take_frame() { has_frame_ |= child_ && child_->take_frame(frame_); }

Controller::Picture Supervisor::picture(Controller::Clock::time_point now) {
  take_frame();
  if (!has_frame_) return {};
  return {&frame_.frame, frame_.moment(now)};
}

}  // namespace magnetar::live
