#include "input/recording/recorder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <iterator>
#include <stdexcept>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/files.hpp"
#include "json/write.hpp"

namespace magnetar::input {

Recorder::Recorder(std::filesystem::path file, World& world)
    : file_(std::move(file)), world_(world), last_tick_(world.tick_count()) {
  pending_ = fmt::format("{{\n  \"format\": \"input/1\",\n  \"tick_rate\": {},\n  \"events\": [",
                         float_json(static_cast<float>(1 / world.delta_time())).text);
  ending_offset_ = pending_.size();
  add_ending(last_tick_);
  const auto refuse = [&](std::string_view phrase) {
    throw std::runtime_error(fmt::format("the recording '{}' {}", file_.string(), phrase));
  };
  if (const auto written = write_atomically(file_, pending_); !written) refuse(written.error());
  pending_.clear();
  descriptor_ = ::open(file_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor_ < 0) refuse("cannot be written: " + std::generic_category().message(errno));
}

Recorder::~Recorder() {
  if (descriptor_ < 0) return;
  ::fsync(descriptor_);
  ::close(descriptor_);
}

void Recorder::add_tick(std::span<const InputEvent> events) {
  if (descriptor_ < 0) return;
  for (const InputEvent& event : events) add({world_.tick_count(), event});
  write();
}

void Recorder::add_load() {
  ++load_count_;
  if (descriptor_ < 0) return;
  add({last_tick_, Load{world_.tick_count()}});
  write();
}

void Recorder::add(const Line& line) {
  pending_ += std::exchange(has_lines_, true) ? ",\n    " : "\n    ";
  pending_ += json::write_line(to_json(line));
}

void Recorder::add_ending(std::int64_t last_tick) {
  fmt::format_to(std::back_inserter(pending_), "\n  ],\n  \"last_tick\": {}\n}}\n", last_tick);
}

// The file never has to shrink: only a load shortens the ending, and by less than its own line.
void Recorder::write() {
  const std::size_t lines_size = pending_.size();
  add_ending(world_.tick_count());
  if (write_pending()) {
    ending_offset_ += lines_size;
    last_tick_ = world_.tick_count();
    pending_.clear();
    return;
  }
  const std::string reason = std::generic_category().message(errno);
  // The old ending fitted before, so even a full disk should take it back.
  pending_.clear();
  add_ending(last_tick_);
  std::ignore = write_pending();
  std::ignore = ::ftruncate(descriptor_, static_cast<off_t>(ending_offset_ + pending_.size()));
  ::close(std::exchange(descriptor_, -1));
  world_.report_error(
      Entity::none,
      fmt::format("the recording '{}' ends at tick {}, since no more can be written: {}",
                  file_.string(), last_tick_, reason));
}

bool Recorder::write_pending() const {
  for (std::size_t done = 0; done < pending_.size();) {
    const ssize_t count = ::pwrite(descriptor_, pending_.data() + done, pending_.size() - done,
                                   static_cast<off_t>(ending_offset_ + done));
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return true;
}

}  // namespace magnetar::input
