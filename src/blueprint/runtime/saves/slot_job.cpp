#include "blueprint/runtime/saves/slot_job.hpp"

#include <utility>

#include "engine/saves/slot_files.hpp"

namespace magnetar::runtime {

SlotJob::SlotJob(GameWorld& world, Work work)
    : world_(world), folder_(world.permissions.save_folder), work_(std::move(work)) {}

// A save that fails as the game exits must not do so in silence.
SlotJob::~SlotJob() {
  if (!result_ && must_be_heard_) world_.log("warning: " + result_.error());
}

void SlotJob::run(const std::stop_token& /*stop*/) {
  result_ = std::exchange(work_, nullptr)(folder_);
}

void SlotJob::start(Runtime& runtime, Signal signal, Work work) {
  runtime.jobs->start(signal, std::make_unique<SlotJob>(runtime.world, std::move(work)),
                      Jobs::Kind::takes_turns);
}

void SlotJob::start_reading(Runtime& runtime, Signal signal, std::string slot) {
  auto job = std::make_unique<SlotJob>(runtime.world, reading(std::move(slot)));
  job->must_be_heard_ = false;
  runtime.jobs->start(signal, std::move(job), Jobs::Kind::takes_turns);
}

std::optional<SlotJob::Result> SlotJob::take(Runtime& runtime, Signal signal) {
  const std::unique_ptr<Job> job = runtime.jobs->take(signal);
  auto* own = dynamic_cast<SlotJob*>(job.get());
  if (own == nullptr) return std::nullopt;
  return std::exchange(own->result_, {});
}

SlotJob::Work SlotJob::writing(std::string slot, std::string text) {
  return [slot = std::move(slot), text = std::move(text)](const std::filesystem::path& folder) {
    return saves::write_slot(folder, slot, text).transform([] { return Result::value_type(); });
  };
}

SlotJob::Work SlotJob::reading(std::string slot) {
  return [slot = std::move(slot)](const std::filesystem::path& folder) {
    return saves::read_slot(folder, slot).transform([](std::string&& text) {
      Result::value_type texts;
      texts.push_back(std::move(text));
      return texts;
    });
  };
}

SlotJob::Work SlotJob::failing(std::string error) {
  return [error = std::move(error)](const std::filesystem::path& /*folder*/) -> Result {
    return std::unexpected(error);
  };
}

}  // namespace magnetar::runtime
