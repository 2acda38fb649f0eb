#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "live/control/child.hpp"

namespace magnetar::live {

// A child that is to take over from the running one. Until then, only its lines are news.
class Successor {
 public:
  enum class Stage : std::uint8_t {
    loading,
    loaded,  // and waits for `restore` or `start_afresh`
    restoring,
    ready,
    failed,
  };

  Successor(const Controller::Options& options, const Edit& documents);

  void edit(const Edit& edit);
  void restore(const Restore& world);
  void start_afresh() { stage_ = Stage::ready; }
  void fail(std::string why, std::string hint = {});
  void poll(std::vector<News>& news);

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] bool has_world() const { return has_world_; }

  std::unique_ptr<Child> child;
  std::vector<Diagnostic> diagnostics;
  // What it has said that still holds: the last report of each kind, and the last edit that it
  // took.
  std::vector<Report> standing_reports;

 private:
  void hear(Report report);

  Stage stage_ = Stage::loading;
  bool has_world_ = false;
};

}  // namespace magnetar::live
