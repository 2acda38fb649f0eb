#include "live/controller.hpp"

#include "live/control/supervisor.hpp"

namespace magnetar::live {

struct Controller::Parts : Supervisor {
  using Supervisor::Supervisor;
};

Controller::Controller(Options options, std::vector<Document> documents)
    : parts_(std::make_unique<Parts>(std::move(options), std::move(documents))) {}

Controller::~Controller() = default;

std::uint64_t Controller::edit(std::vector<Document> documents, std::vector<std::string> media) {
  return parts_->edit(std::move(documents), std::move(media));
}

void Controller::send(Order order) { parts_->send(std::move(order)); }
void Controller::restart() { parts_->restart(); }
std::vector<News> Controller::poll() { return parts_->poll(); }
void Controller::await(std::chrono::milliseconds longest) { parts_->await(longest); }
Controller::Picture Controller::picture(Clock::time_point now) { return parts_->picture(now); }
int Controller::process_id() const { return parts_->process_id(); }

}  // namespace magnetar::live
