// A restart. The running child is left alone until its successor has loaded, and is killed only
// once that holds its world, so a failure at any step costs no more than a pause.

#include <algorithm>

#include "live/control/supervisor.hpp"

namespace magnetar::live {

using Stage = Successor::Stage;

void Supervisor::restart() {
  if (successor_) drop_successor();
  unprompted_losses_ = 0;
  successor_.emplace(options_, documents_.everything());
  send_held_orders();
}

void Supervisor::advance_handover() {
  successor_->poll(news_);
  if (successor_->stage() == Stage::loaded) {
    if (!child_ || !child_->has_loaded()) {
      successor_->start_afresh();
    } else if (!std::exchange(has_asked_for_world_, true)) {
      run_.state_askers.push_back(Asker::successor);
      if (const auto sent = child_->send(AskState()); !sent) successor_->fail(sent.error());
    }
  }
  if (successor_->stage() == Stage::ready) return take_over();
  if (successor_->stage() != Stage::failed) return;
  fail_handover();
  if (!child_)
    launch(documents_.has_good_set() ? Load::good_set_then_later_edits : Load::everything);
  send_held_orders();
}

void Supervisor::hand_over(State state) {
  if (successor_->stage() != Stage::loaded) return;
  if (state.save) return successor_->restore({*std::move(state.save), std::move(state.documents)});
  if (!run_.has_world) return successor_->start_afresh();
  successor_->fail("the world cannot be carried over, since the game cannot be saved just now",
                   "try again once it has left any breakpoint, or stop it and play afresh");
}

void Supervisor::take_over() {
  Successor heir = *std::exchange(successor_, std::nullopt);
  has_asked_for_world_ = false;
  const bool plays_on = heir.has_world() && run_.is_told_to_play;
  dismiss(std::exchange(child_, std::move(heir.child)));
  run_ = {.last_edit_at_launch = last_edit_};
  for (Report& report : heir.standing_reports) {
    if (const auto* edited = std::get_if<Edited>(&report)) {
      settle_edits(*edited);
    } else {
      hear(std::move(report));
    }
  }
  news_.emplace_back(Restarted{true, std::move(heir.diagnostics)});
  send_standing_orders();
  if (plays_on) deliver(Play());
  send_held_orders();
}

void Supervisor::fail_handover() {
  news_.emplace_back(Restarted{false, std::move(successor_->diagnostics)});
  drop_successor();
}

void Supervisor::drop_successor() {
  dismiss(std::move(successor_->child));
  successor_.reset();
  std::ranges::replace(run_.state_askers, Asker::successor, Asker::nobody);
  // To ask for its world has paused it.
  if (std::exchange(has_asked_for_world_, false) && child_ && run_.is_told_to_play) deliver(Play());
}

void Supervisor::send_held_orders() {
  for (Order& order : std::exchange(held_orders_, {})) send(std::move(order));
}

}  // namespace magnetar::live
