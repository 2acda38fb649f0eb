#include "engine/startup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

#include "core/exception_text.hpp"
#include "engine/named_order.hpp"
#include "magnetar/profile.hpp"

namespace magnetar {
namespace {

struct Progress {
  std::promise<bool> promise;
  std::shared_future<bool> lets_others_run = promise.get_future().share();
  std::string thrown;
};

void run_task(std::span<const StartupTask> tasks, std::span<Progress> progress, std::size_t index) {
  const StartupTask& task = tasks[index];
  const bool can_run = std::ranges::all_of(task.needs, [&](const std::string& need) {
    const auto found = std::ranges::find(tasks, need, &StartupTask::name) - tasks.begin();
    return std::shared_future(progress[found].lets_others_run).get();
  });
  bool succeeded = false;
  try {
    const ProfileScope scope(task.name, "start-up");
    succeeded = can_run && task.run();
  } catch (...) {
    progress[index].thrown =
        fmt::format("the start-up task '{}' failed: {}", task.name, current_exception_text());
  }
  progress[index].promise.set_value(succeeded || (can_run && task.is_optional));
}

}  // namespace

bool run_startup(std::span<const StartupTask> tasks, const std::string& file,
                 Diagnostics& diagnostics) {
  std::vector<Dependent> dependents;
  for (const StartupTask& task : tasks) dependents.push_back({task.name, task.needs});
  const Outcome<std::vector<std::uint32_t>> order = order_by_needs(dependents, "start-up task");
  if (!order) {
    diagnostics.error({file}, order.error().message, order.error().hint);
    return false;
  }

  std::vector<Progress> progress(tasks.size());
  {
    std::vector<std::jthread> threads;
    std::vector<std::uint32_t> own;
    for (const std::uint32_t index : *order) {
      try {
        if (!tasks[index].is_on_this_thread) {
          threads.emplace_back([&, index] { run_task(tasks, progress, index); });
          continue;
        }
      } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): this thread will do
      }
      own.push_back(index);
    }
    for (const std::uint32_t index : own) run_task(tasks, progress, index);
  }
  bool succeeded = true;
  for (const std::uint32_t index : *order) {
    succeeded = progress[index].lets_others_run.get() && succeeded;
    if (progress[index].thrown.empty()) continue;
    diagnostics.add({tasks[index].is_optional ? Severity::warning : Severity::error,
                     {file},
                     progress[index].thrown});
  }
  return succeeded;
}

}  // namespace magnetar
