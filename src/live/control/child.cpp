#include "live/control/child.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "live/control/autopsy.hpp"
#include "live/system/failure.hpp"
#include "live/system/session.hpp"
#include "live/wire/codec.hpp"

namespace magnetar::live {
namespace {

using namespace std::chrono_literals;
using Cause = Crash::Cause;

constexpr std::size_t bytes_for_each_poll = 1 << 20;
constexpr auto time_for_last_words = 2s;

std::size_t half_of_the_machine() {
  return static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)) / 2;
}

}  // namespace

Child::Child(const Controller::Options& options)
    : patience_(options.patience),
      memory_cap_(options.memory_cap != 0 ? options.memory_cap : half_of_the_machine()) {
  if (const auto launched = launch(options.command); !launched)
    give_up(Cause::no_launch, "the game could not be started: " + launched.error());
}

std::expected<void, std::string> Child::launch(std::span<const std::string> command) {
  const auto file = SharedMemory::create();
  auto memory = file.and_then([](const Descriptor& at) { return SharedMemory::map(at.number()); });
  if (!memory) return std::unexpected(memory.error());
  memory_ = *std::move(memory);
  memory_.board().mark = Board::intact;
  memory_.board().memory_cap = memory_cap_;
  frames_.emplace(memory_);

  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return cannot("make a pair of sockets");
  socket_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  outbox_.add(hello());
  outbox_.flush(socket_.number());
  return Process::launch(command, theirs.number(), file->number()).transform([&](auto process) {
    process_ = std::move(process);
  });
}

std::expected<void, std::string> Child::send(const Order& order) {
  const std::string message = encode(order);
  if (message.size() > largest_message) {
    return std::unexpected(fmt::format("it takes {} MiB, and the limit is {}", message.size() >> 20,
                                       largest_message >> 20));
  }
  if (outbox_.backlog() > largest_message) return std::unexpected("the game takes no orders");
  if (const auto* edit = std::get_if<Edit>(&order)) unanswered_edits_.push_back(edit->number);
  is_stopped_ |= std::holds_alternative<Stop>(order);
  outbox_.add(message);
  outbox_.flush(socket_.number());
  return {};
}

std::vector<Report> Child::poll() {
  std::vector<Report> reports;
  if (is_over_) return reports;
  // Before reading, so that all that it wrote is heard before its end is told.
  const std::optional<Process::Ending> ending = process_->ending();
  if (ending) process_->kill();
  outbox_.flush(socket_.number());
  const std::size_t heard = inbox_.fill(socket_.number(), bytes_for_each_poll);
  read_reports(reports);
  if (frames_->has_left_out() && !std::exchange(has_warned_of_numbers_, true)) {
    reports.emplace_back(
        Logged{"warning: some of the picture is left out, as it holds NaN or infinity\n"});
  }
  if (is_over_) return reports;
  if (!ending) {
    keep_watch(heard != 0);
  } else if (heard < bytes_for_each_poll) {
    conclude(*ending, reports);
  }
  return reports;
}

void Child::read_reports(std::vector<Report>& reports) {
  while (!is_over_) {
    const auto message = inbox_.next();
    if (message && !*message) return;
    if (!std::exchange(has_said_hello_, true)) {
      if (const auto greeted = check_hello(message ? **message : ""); !greeted)
        give_up(Cause::nonsense, "the game cannot be used: " + greeted.error());
      continue;
    }
    const auto accepted = message.and_then([&](auto bytes) { return accept(*bytes, reports); });
    if (!accepted) give_up(Cause::nonsense, "the game sent a broken message: " + accepted.error());
  }
}

std::expected<void, std::string> Child::accept(std::string_view message,
                                               std::vector<Report>& reports) {
  auto report = decode_report(message);
  if (!report) return std::unexpected(report.error());
  if (const auto* ended = std::get_if<Ended>(&*report)) {
    ended_ = *ended;
    return {};
  }
  if (const auto* edited = std::get_if<Edited>(&*report)) {
    const auto asked = std::ranges::find(unanswered_edits_, edited->number);
    if (asked == unanswered_edits_.end()) return std::unexpected("it answers no edit");
    unanswered_edits_.erase(unanswered_edits_.begin(), asked + 1);
    has_loaded_ |= edited->is_taken;
  } else if (const auto* loaded = std::get_if<Loaded>(&*report)) {
    const ProjectInfo& project = loaded->project;
    if (std::min({project.screen_width, project.screen_height, project.window.width,
                  project.window.height}) <= 0) {
      return std::unexpected("its screen has no proper size");
    }
  }
  reports.push_back(*std::move(report));
  return {};
}

void Child::keep_watch(bool has_spoken) {
  const Board& board = memory_.board();
  if (board.mark != Board::intact)
    return give_up(Cause::nonsense, "the game has overwritten the memory that it shares");
  const Clock::time_point now = Clock::now();
  const Clock::duration gap = now - std::exchange(last_look_, now);
  if (last_words_due_) {
    if (now > *last_words_due_) process_->kill();
    return;
  }
  if (const std::uint64_t pulse = board.pulse; std::exchange(pulse_, pulse) != pulse) {
    silence_ = {};
    return;
  }
  // With something to say, it may have spent a long gap waiting to be heard. Yet to speak is no
  // sign of life: an endless loop may print.
  silence_ += has_spoken ? std::min<Clock::duration>(gap, 50ms) : gap;
  if (patience_ <= 0ms || silence_ < patience_) return;
  silence_ = {};
  if (process_->is_traced()) return;
  last_words_due_ = now + time_for_last_words;
  if (!signal_thread(process_->id(), board.game_thread, last_words_signal)) process_->kill();
  ::kill(process_->id(), SIGCONT);
}

void Child::conclude(Process::Ending ending, std::vector<Report>& reports) {
  is_over_ = true;
  if (ended_) reports.emplace_back(*ended_);
  if (ended_ && ending.signal == 0) return;
  Crash& crash = crash_.emplace(autopsy(ending, memory_.board().black_box, memory_cap_));
  if (!last_words_due_ || crash.cause != Cause::signal) return;
  crash.cause = Cause::hang;
  crash.code = 0;
  crash.message = fmt::format("the game hung: it did not respond for {:g} s",
                              std::chrono::duration<double>(patience_).count());
}

void Child::give_up(Cause cause, std::string message) {
  if (std::exchange(is_over_, true)) return;
  crash_ = Crash{.cause = cause, .message = std::move(message)};
  if (process_) process_->kill();
}

bool Child::take_frame(TakenFrame& taken) {
  if (!frames_ || (crash_ && crash_->cause == Cause::nonsense)) return false;
  const auto is_new = frames_->take(taken);
  if (!is_new) give_up(Cause::nonsense, "the game published a broken frame: " + is_new.error());
  return is_new.value_or(false);
}

void Child::add_descriptors(std::vector<pollfd>& watched) const {
  if (!process_) return;
  watched.push_back({process_->ending_descriptor(), POLLIN});
  if (inbox_.is_closed()) return;
  const int events = outbox_.backlog() != 0 ? POLLIN | POLLOUT : POLLIN;
  watched.push_back({socket_.number(), static_cast<short>(events)});
}

std::unique_ptr<Process> Child::dismiss() {
  is_over_ = true;
  if (process_) process_->kill();
  return std::move(process_);
}

}  // namespace magnetar::live
