#include "blueprint/kernels/kernels.hpp"

#include <algorithm>
#include <memory>

#include "blueprint/kernels/tick_kernel.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::kernels {
namespace {

constexpr int longest_rest = 64;  // in ticks

struct Finders {
  FindTick find_tick;
  FindCode find_code;
};

class VectorisedClass final : public runtime::ClassCode {
 public:
  VectorisedClass(std::shared_ptr<runtime::ClassCode> scalar, const TypeInfo& type,
                  runtime::Runtime& runtime, std::shared_ptr<const Finders> finders)
      : scalar_(std::move(scalar)), type_(type), runtime_(runtime), finders_(std::move(finders)) {}

  bool run(runtime::Activation& activation, std::size_t function, void* instance,
           void* const* values) override {
    return scalar_->run(activation, function, instance, values);
  }

  // After a tick in which the kernel was of little use it rests, each time for longer.
  void tick(runtime::Activation& activation, std::size_t function, const detail::PoolView& pool,
            std::size_t count, double delta_time) override {
    if (count >= fewest_instances && !std::exchange(is_planned_, true)) plan();
    has_run_ = kernel_ && count >= fewest_instances && kernel_->fits(activation) && rest_left_ == 0;
    if (!has_run_) {
      rest_left_ = std::max(rest_left_ - 1, 0);
      return scalar_->tick(activation, function, pool, count, delta_time);
    }
    const bool was_of_use = kernel_->run({*scalar_, activation, function, count, delta_time});
    has_run_ = was_of_use;
    rest_left_ = was_of_use ? 0 : next_rest_;
    next_rest_ = was_of_use ? 0 : std::clamp(2 * next_rest_, 1, longest_rest);
  }

  [[nodiscard]] bool has_run() const { return has_run_; }
  [[nodiscard]] Statistics statistics() const {
    return kernel_ ? kernel_->statistics : Statistics();
  }

 private:
  void plan() {
    const ProfileScope scope("vectorise");
    if (std::optional<PlannedTick> planned = finders_->find_tick(type_)) {
      kernel_.emplace(std::move(planned->plan), std::move(planned->independence), runtime_,
                      finders_->find_code);
    }
  }

  std::shared_ptr<runtime::ClassCode> scalar_;
  const TypeInfo& type_;
  runtime::Runtime& runtime_;
  std::shared_ptr<const Finders> finders_;
  std::optional<TickKernel> kernel_;
  bool is_planned_ = false;
  bool has_run_ = false;
  int rest_left_ = 0;
  int next_rest_ = 0;
};

}  // namespace

std::optional<std::size_t> find_tick(const TypeInfo& type) {
  for (const FunctionInfo& function : type.functions) {
    if (function.engine_event != nullptr && function.engine_event->name == "on_tick")
      return type.find_engine_event(*function.engine_event);
  }
  return std::nullopt;
}

void install(runtime::Runtime& runtime, FindTick find_plan, FindCode find_code) {
  const auto shared = std::make_shared<const Finders>(std::move(find_plan), std::move(find_code));
  for (const TypeInfo& type : runtime.world.catalogue.types.all()) {
    runtime::InstalledClass* installed = runtime.class_of(type);
    if (installed != nullptr && find_tick(type))
      installed->code = std::make_shared<VectorisedClass>(installed->code, type, runtime, shared);
  }
}

std::shared_ptr<runtime::ClassCode> in_front_of(std::shared_ptr<runtime::ClassCode> scalar,
                                                const TypeInfo& type, runtime::Runtime& runtime,
                                                FindTick find_plan, FindCode find_code) {
  if (!find_tick(type)) return scalar;
  return std::make_shared<VectorisedClass>(
      std::move(scalar), type, runtime,
      std::make_shared<const Finders>(std::move(find_plan), std::move(find_code)));
}

bool has_run_as_kernel(const runtime::ClassCode& code) {
  const auto* vectorised = dynamic_cast<const VectorisedClass*>(&code);
  return vectorised != nullptr && vectorised->has_run();
}

Statistics statistics_of(const runtime::Runtime& runtime) {
  Statistics sum;
  for (const TypeInfo& type : runtime.world.catalogue.types.all()) {
    const runtime::InstalledClass* installed = runtime.class_of(type);
    const auto* code = installed == nullptr
                           ? nullptr
                           : dynamic_cast<const VectorisedClass*>(installed->code.get());
    if (code == nullptr) continue;
    const Statistics own = code->statistics();
    sum.vectorised += own.vectorised;
    sum.handed_over += own.handed_over;
    sum.in_turn += own.in_turn;
  }
  return sum;
}

}  // namespace magnetar::kernels
