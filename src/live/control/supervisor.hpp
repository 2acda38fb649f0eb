#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "live/control/child.hpp"
#include "live/control/documents.hpp"
#include "live/control/successor.hpp"

namespace magnetar::live {

// Decides which children there are, and what each is told. Its calls are those of `Controller`.
class Supervisor {
 public:
  Supervisor(Controller::Options options, std::vector<Document> documents);

  std::uint64_t edit(std::vector<Document> documents, std::vector<std::string> media);
  void send(Order order);
  void restart();
  std::vector<News> poll();
  void await(std::chrono::milliseconds longest);
  Controller::Picture picture(Controller::Clock::time_point now);
  [[nodiscard]] int process_id() const { return child_ ? child_->process_id() : 0; }

 private:
  // What a fresh child is given.
  enum class Load : std::uint8_t {
    everything,
    good_set_then_later_edits,
    good_set,  // since the later edits crash it
  };
  enum class Asker : std::uint8_t { caller, successor, nobody };

  // What is known of the running child.
  struct Run {
    Load load = Load::everything;
    std::uint64_t last_edit_at_launch = 0;
    bool lacks_later_edits = false;
    bool is_taking_later_edits = false;
    bool has_world = false;
    bool is_told_to_play = false;
    bool is_at_stop = false;
    std::deque<Asker> state_askers;  // whom each `State` to come is for
  };

  // In supervisor.cpp.
  void launch(Load load);
  void send_edit(const Edit& edit);
  void send_standing_orders();
  void deliver(const Order& order);
  void hear(Report report);
  void settle_edits(const Edited& edited);
  void turn_down_edits(const std::string& why);
  void replace_lost_child();
  [[nodiscard]] std::optional<Load> next_load() const;
  void dismiss(std::unique_ptr<Child> child);
  void take_frame();

  // In handover.cpp.
  void advance_handover();
  void hand_over(State state);
  void take_over();
  void fail_handover();
  void drop_successor();
  void send_held_orders();

  Controller::Options options_;
  Documents documents_;
  std::uint64_t last_edit_ = 0;
  std::map<std::size_t, Order> standing_orders_;  // by kind

  std::unique_ptr<Child> child_;
  Run run_;
  int unprompted_losses_ = 0;

  std::optional<Successor> successor_;
  bool has_asked_for_world_ = false;
  std::vector<Order> held_orders_;  // for whichever child ends up with the world

  std::vector<std::unique_ptr<Process>> dying_;
  std::vector<News> news_;
  TakenFrame frame_;
  bool has_frame_ = false;
};

}  // namespace magnetar::live
