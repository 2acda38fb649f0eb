#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "abi/activation.hpp"
#include "core/diagnostics.hpp"
#include "engine/game_world.hpp"

namespace magnetar::runtime {

using detail::Fault;

// Words the errors and warnings of running graphs, so that they are alike on every back end.
// The first of a kind at a node is reported, and repeats are only counted.
class FaultLog {
 public:
  using Sink = std::function<void(const Diagnostic&)>;
  struct Record {
    Diagnostic diagnostic;
    std::string text;
    std::uint64_t count = 0;
  };
  using Records =
      std::map<std::tuple<std::string, std::string, std::string, std::string, Fault>, Record>;

  FaultLog(const GameWorld& world, std::int64_t step_budget, Sink sink)
      : world_(world), step_budget_(step_budget), sink_(std::move(sink)) {}

  // Gives the number of the first; the rest follow it. `file` is for those that name none.
  std::uint32_t add_sites(const std::string& file, std::span<const Location> sites);

  // See `Fault` for what `a` and `b` mean.
  void report(Fault fault, std::uint32_t site, std::int64_t a = 0, std::int64_t b = 0);
  // For what goes wrong outside any graph.
  void report(const Diagnostic& diagnostic);
  // Reports how often each fault was repeated.
  void report_repeats();

  [[nodiscard]] const Location& site(std::uint32_t number) const { return sites_[number]; }
  [[nodiscard]] bool has_errors() const { return !last_error_.empty(); }
  // As it was first reported.
  [[nodiscard]] std::string_view last_error() const { return last_error_; }

  // Is told of each error in a graph, repeated or not, before its activation ends.
  std::function<void(const Diagnostic&)> on_error;

  // For a worker's log, which has no sink, and the game's, which reports what that has met.
  Records take_records();
  void adopt(const Records& records);

 private:
  void count(Record& record, std::uint64_t times);
  [[nodiscard]] Problem describe(Fault fault, std::int64_t a, std::int64_t b) const;

  const GameWorld& world_;
  std::int64_t step_budget_;
  Sink sink_;
  std::vector<Location> sites_;
  // A node has a site in each event that reaches it, and all of them share its record.
  std::map<std::pair<std::uint32_t, Fault>, Record*> by_site_;
  Records records_;
  std::string_view last_error_;
};

}  // namespace magnetar::runtime
