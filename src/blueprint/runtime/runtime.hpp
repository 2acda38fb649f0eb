#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>

#include "blueprint/runtime/fault_log.hpp"
#include "engine/behaviours.hpp"
#include "engine/game_world.hpp"
#include "magnetar/detail/activation.hpp"

namespace magnetar::runtime {

using detail::Activation;

// One class's functions, as a back end runs them. Instances are laid out alike for all back ends.
class ClassCode {
 public:
  virtual ~ClassCode() = default;

  // Gives false after an error, which it has reported. See Behaviours for the parameters.
  virtual bool run(Activation& activation, std::size_t function, void* instance,
                   std::span<void* const> values) = 0;
  // Each instance starts with the steps and depth that `activation` comes with.
  virtual void tick(Activation& activation, std::size_t function, const detail::PoolView& pool,
                    std::size_t count, double delta_time) = 0;
};

// Starts activations, whichever back end runs them.
class Runtime final : public Behaviours {
 public:
  // A budget of 0 is no limit.
  Runtime(GameWorld& game_world, std::int64_t step_budget, FaultLog::Sink sink);

  // Has this code run the class from now on.
  void install(const TypeInfo& type, const std::string& file, std::shared_ptr<ClassCode> code);

  std::expected<void, std::string_view> run(Pool& pool, Entity entity, std::size_t function,
                                            std::span<void* const> values) override;
  void tick(Pool& pool, std::size_t function, std::size_t count, double delta_time) override;

  // Logs that a custom event was sent.
  void trace(const String& event, Entity entity) const;

  GameWorld& world;
  FaultLog faults;

 private:
  struct Installed {
    std::shared_ptr<ClassCode> code;
    std::uint32_t site = 0;  // for what goes wrong outside any node
  };

  template <class Run>
  bool activate(const Pool& pool, Entity entity, Run run);

  long long step_budget_;
  std::unordered_map<const TypeInfo*, Installed> classes_;
  const Activation* innermost_ = nullptr;
};

}  // namespace magnetar::runtime
