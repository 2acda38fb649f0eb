#include "live/control/successor.hpp"

namespace magnetar::live {
namespace {

bool is_taken_edit(const Report& report) {
  const auto* edited = std::get_if<Edited>(&report);
  return edited != nullptr && edited->is_taken;
}

}  // namespace

Successor::Successor(const Controller::Options& options, const Edit& documents)
    : child(std::make_unique<Child>(options)) {
  edit(documents);
}

void Successor::edit(const Edit& edit) {
  if (const auto sent = child->send(edit); !sent)
    fail("the documents cannot be sent: " + sent.error());
}

void Successor::restore(const Restore& world) {
  stage_ = Stage::restoring;
  if (const auto sent = child->send(world); !sent)
    fail("the world cannot be carried over: " + sent.error());
}

void Successor::fail(std::string why, std::string hint) {
  if (std::exchange(stage_, Stage::failed) == Stage::failed) return;
  diagnostics.push_back({.message = std::move(why), .hint = std::move(hint)});
}

void Successor::hear(Report report) {
  if (const auto* refused = std::get_if<Refused>(&report))
    return fail("the world cannot be carried over: " + refused->why);
  if (const auto* edited = std::get_if<Edited>(&report); edited && stage_ == Stage::loading) {
    diagnostics = edited->diagnostics;
  } else if (const auto* status = std::get_if<Status>(&report)) {
    // One that says `ready` is still about the loading.
    if (stage_ == Stage::restoring && status->phase != Status::Phase::ready) {
      stage_ = Stage::ready;
      has_world_ = true;
    }
  }
  std::erase_if(standing_reports, [&](const Report& earlier) {
    return earlier.index() == report.index() && (is_taken_edit(report) || !is_taken_edit(earlier));
  });
  standing_reports.push_back(std::move(report));
}

void Successor::poll(std::vector<News>& news) {
  for (Report& report : child->poll()) {
    if (std::holds_alternative<Printed>(report) || std::holds_alternative<Logged>(report)) {
      news.emplace_back(std::move(report));
    } else {
      hear(std::move(report));
    }
  }
  if (std::optional<Crash> crash = child->crash()) {
    crash->was_successor = true;
    news.emplace_back(*std::move(crash));
    stage_ = Stage::failed;
  } else if (child->is_over()) {
    fail("the new game ended before it could take over");
  } else if (stage_ == Stage::loading && !child->owes_answers()) {
    stage_ = child->has_loaded() ? Stage::loaded : Stage::failed;
  }
}

}  // namespace magnetar::live
