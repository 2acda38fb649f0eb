#include "blueprint/vectorize/vectorize.hpp"

#include <algorithm>
#include <memory>

#include "blueprint/vectorize/tick_kernel.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::vectorize {
namespace {

constexpr int longest_rest = 64;  // in ticks

struct Finders {
  FindClass find_class;
  FindCode find_code;
};

class VectorisedClass final : public runtime::ClassCode {
 public:
  VectorisedClass(runtime::InstalledClass& installed, runtime::Runtime& runtime,
                  std::shared_ptr<const Finders> finders)
      : scalar_(installed.code),
        type_(*installed.type),
        runtime_(runtime),
        finders_(std::move(finders)) {}

  bool run(runtime::Activation& activation, std::size_t function, void* instance,
           void* const* values) override {
    return scalar_->run(activation, function, instance, values);
  }

  // After a tick in which the kernel was of little use it rests, each time for longer.
  void tick(runtime::Activation& activation, std::size_t function, const detail::PoolView& pool,
            std::size_t count, double delta_time) override {
    if (count >= fewest_instances && !std::exchange(is_planned_, true)) plan(function);
    if (!kernel_ || count < fewest_instances || !kernel_->fits(activation) || rest_left_ > 0) {
      rest_left_ = std::max(rest_left_ - 1, 0);
      return scalar_->tick(activation, function, pool, count, delta_time);
    }
    const bool was_of_use = kernel_->run({*scalar_, activation, function, count, delta_time});
    rest_left_ = was_of_use ? 0 : next_rest_;
    next_rest_ = was_of_use ? 0 : std::clamp(2 * next_rest_, 1, longest_rest);
  }

  [[nodiscard]] Statistics statistics() const {
    return kernel_ ? kernel_->statistics : Statistics();
  }

 private:
  void plan(std::size_t function) {
    const ProfileScope scope("vectorise");
    const ir::Class* compiled = finders_->find_class(type_);
    if (compiled == nullptr) return;
    Planned planned = plan_tick(*compiled, function, finders_->find_class);
    if (!planned) return;
    Independence independence =
        check_independence(*compiled, function, *planned, finders_->find_class);
    kernel_.emplace(std::move(*planned), std::move(independence), runtime_, finders_->find_code);
  }

  std::shared_ptr<runtime::ClassCode> scalar_;
  const TypeInfo& type_;
  runtime::Runtime& runtime_;
  std::shared_ptr<const Finders> finders_;
  std::optional<TickKernel> kernel_;
  bool is_planned_ = false;
  int rest_left_ = 0;
  int next_rest_ = 0;
};

}  // namespace

FindClass find_among(std::span<const ir::Class> classes) {
  return [classes](const TypeInfo& type) {
    const auto found = std::ranges::find(classes, &type, &ir::Class::type);
    return found != classes.end() ? &*found : nullptr;
  };
}

std::vector<std::string> kernel_sources(std::span<const ir::Class> classes) {
  const FindClass find_class = find_among(classes);
  std::vector<std::string> sources;
  for (const ir::Class& compiled : classes) {
    const std::optional<std::size_t> tick = find_tick(*compiled.type);
    if (!tick) continue;
    const Planned plan = plan_tick(compiled, *tick, find_class);
    if (!plan) continue;
    const auto source = source_of(*plan, check_independence(compiled, *tick, *plan, find_class));
    if (source && !std::ranges::contains(sources, *source)) sources.push_back(*source);
  }
  return sources;
}

void install(runtime::Runtime& runtime, FindClass find_class, FindCode find_code) {
  const auto shared = std::make_shared<const Finders>(std::move(find_class), std::move(find_code));
  for (const TypeInfo& type : runtime.world.catalogue.types.all()) {
    runtime::InstalledClass* installed = runtime.class_of(type);
    if (installed != nullptr && find_tick(type))
      installed->code = std::make_shared<VectorisedClass>(*installed, runtime, shared);
  }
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

}  // namespace magnetar::vectorize
