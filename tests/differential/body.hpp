#pragma once

#include <functional>

#include "differential/values.hpp"

namespace magnetar::testing::differential {

// Writes the nodes of one routine.
class Body {
 public:
  Body(Design& design, Routine& routine);
  void write();

 private:
  // Where a chain may lead without entering an unfinished loop or breaking one from outside.
  struct Nesting {
    Strings breaks;
    Strings siblings;
    bool is_main = false;  // it runs within no loop, sequence or fork, and must give the results
  };
  struct Statement {
    bool (Body::*write)(Nesting&);  // gives false, having written nothing, if it cannot be here
    std::size_t weight;
    bool is_pure;
  };
  static const std::vector<Statement>& statements();

  // body.cpp: starts, chains and ends.
  void start_event();
  void write_macro();
  void call_parent();
  std::string run(const std::string& type, const Graph::Inputs& inputs = {}, Members keys = {});
  void lead_to(const std::string& target) { graph_.connect(end_, target); }
  void offer(char type, const std::string& id, const std::string& pin = "result");
  void offer_all(const Slots& slots, const std::string& id);
  void mark(const std::string& what);
  void leave_trail();
  void watch(std::size_t one_in, const std::function<void()>& write_nodes);
  void statement(Nesting& nesting);
  void chain(Nesting nesting);
  void side_chain(const Graph::Exit& from, Nesting nesting, const std::string& marked = "");
  void end(const Nesting& nesting);
  void shared_tail();
  Graph::Inputs results();

  // flow.cpp
  [[nodiscard]] bool can_use_sample_flow() const;
  std::string start_loop();
  void part_ways(const std::string& id, Strings exits, Nesting& nesting);
  bool loop(Nesting& nesting);
  bool sequence(Nesting& nesting);
  bool branch(Nesting& nesting);
  bool choose(Nesting& nesting);
  bool gate(Nesting& nesting);
  bool use_macro(Nesting& nesting);

  // actions.cpp
  bool print(Nesting&);
  bool assign(Nesting&);
  bool mutate(Nesting&);
  bool act(Nesting&);
  bool call_function(Nesting&);
  bool spawn(Nesting&);
  bool destroy(Nesting&);
  void run_one_of(const std::vector<std::vector<std::string_view>>& forms);
  void run_call(const std::string& verb, Routine& callee);

  // waits.cpp
  std::string seconds();
  void limit_passes(std::size_t most);
  void fire(Routine& event);
  bool wait(Nesting& nesting);
  bool wait_for_event(Nesting& nesting);
  bool fork(Nesting&);
  bool fire_event(Nesting&);
  bool cancel(Nesting&);
  bool use_dispatcher(Nesting&);

  Design& design_;
  Dice& dice_;
  Routine& routine_;
  Graph& graph_;
  Scope scope_;
  Values values_;
  Graph::Exit end_;    // where the chain goes on
  std::string first_;  // the first node that the current statement ran
  std::string macro_return_;
  Strings tails_;    // chains that anything here may lead to
  Strings entries_;  // execution inputs such as a reset
  std::size_t left_;
};

}  // namespace magnetar::testing::differential
