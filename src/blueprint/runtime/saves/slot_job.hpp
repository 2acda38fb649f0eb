#pragma once

#include <expected>
#include <filesystem>
#include <functional>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "blueprint/runtime/runtime.hpp"

namespace magnetar::runtime {

// Disk work on slots. A game's are done one at a time, in the order in which they were started, and
// each is done even if nobody waits for it any more.
class SlotJob final : public Job {
 public:
  using Result = std::expected<std::vector<std::string>, std::string>;
  // It is given the save folder, on a worker.
  using Work = std::function<Result(const std::filesystem::path&)>;

  SlotJob(GameWorld& world, Work work);
  SlotJob(const SlotJob&) = delete;
  SlotJob& operator=(const SlotJob&) = delete;
  ~SlotJob() override;

  static void start(Runtime& runtime, Signal signal, Work work);
  // Likewise, but if it fails when nobody waits for it any more, nothing is lost or logged.
  static void start_reading(Runtime& runtime, Signal signal, std::string slot);
  // Nothing if the job went with the world that a load replaced.
  static std::optional<Result> take(Runtime& runtime, Signal signal);

  static Work writing(std::string slot, std::string text);
  static Work reading(std::string slot);
  static Work failing(std::string error);

  void run(const std::stop_token& stop) override;

 private:
  GameWorld& world_;
  std::filesystem::path folder_;
  Work work_;
  bool must_be_heard_ = true;

  Result result_;
};

}  // namespace magnetar::runtime
