#include "blueprint/runtime/workshop.hpp"

#include <climits>

#include "blueprint/runtime/runtime.hpp"
#include "reflect/unshared.hpp"

namespace magnetar::runtime {

struct Workshop::Bench {
  explicit Bench(Runtime& game)
      : world(game.world.catalogue),
        runtime(world, game.step_budget_ == LLONG_MAX ? 0 : game.step_budget_, nullptr) {
    world.behaviours = &runtime;
    world.tick_rate = game.world.tick_rate;
    runtime.is_for_worker = true;
    game.install_again(runtime);
  }

  GameWorld world;
  Runtime runtime;
};

class Workshop::Call final : public Job {
 public:
  Call(Workshop& workshop, const Routine& function, void* const* arguments)
      : workshop_(workshop), function_(function) {
    const InstalledClass& owner = *function.owner;
    instance_ = owner.pool == nullptr ? Value(*owner.type)
                                      : unshared(*owner.type, owner.pool->get(function.entity));
    for (const ParameterInfo& param : function.info().params) {
      values.push_back(unshared(*param.type, *arguments++));
    }
    for (const ParameterInfo& result : function.info().results) values.emplace_back(*result.type);
    ++workshop_.calls_;
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() override { --workshop_.calls_; }

  void run(const std::stop_token& stop) override {
    if (stop.stop_requested()) return;
    const OnWorkerThread worker;
    std::unique_ptr<Bench> bench;
    {
      const std::scoped_lock lock(workshop_.mutex_);
      bench = std::move(workshop_.free_.back());
      workshop_.free_.pop_back();
    }
    try {
      run_on(bench->runtime);
    } catch (const std::bad_alloc&) {
      bench->runtime.faults.report(Fault::exception, function_.owner->file_site);
      values.clear();
      succeeded = false;
    }
    faults = bench->runtime.faults.take_records();
    const std::scoped_lock lock(workshop_.mutex_);
    workshop_.free_.push_back(std::move(bench));
  }

  [[nodiscard]] bool is_of(const Workshop& workshop) const { return &workshop == &workshop_; }

  std::vector<Value> values;
  FaultLog::Records faults;
  bool succeeded = false;

 private:
  void run_on(Runtime& runtime) {
    std::vector<void*> pointers;
    pointers.reserve(values.size());
    for (Value& value : values) pointers.push_back(value.data());
    Runtime::Running running(runtime, {.entity = function_.entity}, runtime.fresh_allowance());
    succeeded =
        runtime.class_of(*function_.owner->type)
            ->code->run(running.activation, function_.function, instance_.data(), pointers.data());
    // A result may share with the bench's constants.
    for (std::size_t i = function_.info().params.size(); i < values.size(); ++i) {
      values[i] = unshared(values[i].type(), values[i].data());
    }
  }

  Workshop& workshop_;
  Routine function_;
  Value instance_;
};

Workshop::Workshop(Runtime& game) : game_(game) {}
Workshop::~Workshop() = default;

bool Workshop::run(Wait& wait, const Routine& function, void* const* values) {
  const std::unique_ptr<Job> job = game_.jobs->take(wait.signal());
  if (const auto* done = dynamic_cast<const Call*>(job.get());
      done != nullptr && done->is_of(*this)) {
    const Call& call = *done;
    game_.faults.adopt(call.faults);
    for (std::size_t i = function.info().params.size(); call.succeeded && i < call.values.size();
         ++i) {
      call.values[i].type().assign(values[i], call.values[i].data());
    }
    return call.succeeded;
  }
  // Also after a load or a reload: the function is pure, so it can simply be run again.
  auto call = std::make_unique<Call>(*this, function, values);
  if (benches_ < std::min(calls_, Jobs::most_threads(Jobs::Kind::computes))) {
    auto bench = std::make_unique<Bench>(game_);
    const std::scoped_lock lock(mutex_);
    free_.push_back(std::move(bench));
    ++benches_;
  }
  game_.wait_for(wait, std::move(call), Jobs::Kind::computes);
  return true;
}

}  // namespace magnetar::runtime
