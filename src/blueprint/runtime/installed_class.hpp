#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "abi/activation.hpp"
#include "engine/pool.hpp"
#include "reflect/request.hpp"

namespace magnetar::runtime {

using detail::Activation;

// One class's functions, as a back end runs them. Instances are laid out alike for all back ends.
class ClassCode {
 public:
  virtual ~ClassCode() = default;

  // `values` are the arguments and then the results, all live. Leaves the steps that are left in
  // `activation`. Gives false after an error, which it has reported.
  virtual bool run(Activation& activation, std::size_t function, void* instance,
                   void* const* values) = 0;
  // Each instance starts with the steps and depth that `activation` comes with. None may wait.
  virtual void tick(Activation& activation, std::size_t function, const detail::PoolView& pool,
                    std::size_t count, double delta_time) = 0;
};

class BatchNode;
struct InstalledClass;

// A request with its names resolved, which is what linked code holds.
struct LinkedRequest : Request {
  // A value in the frames that are saved at a point.
  struct Kept {
    const Item* item;
    std::uint32_t offset;
  };
  // How an event that is sent by name reaches one class.
  struct Route {
    String name;
    std::optional<std::uint32_t> function;
    std::vector<std::size_t> sources;  // for each parameter, its operand; or past the last
    std::string mismatch;
  };

  InstalledClass* home = nullptr;
  std::uint32_t number = 0;  // among its class's requests
  Pool* pool = nullptr;      // of `owner`

  std::string node;        // of a point
  std::vector<Kept> kept;  // what is received comes first
  std::uint32_t frame_size = 0;
  std::uint32_t frame_alignment = 0;

  std::vector<std::optional<Route>> routes;  // by the class's id
  std::shared_ptr<BatchNode> batch;          // made when it first runs
};

struct InstalledClass {
  const TypeInfo* type = nullptr;
  Pool* pool = nullptr;  // null for a library
  std::uint32_t first_site = 0;
  std::uint32_t file_site = 0;  // for what goes wrong outside any node
  std::deque<LinkedRequest> requests;
  std::shared_ptr<ClassCode> code;
  bool is_debugged = false;  // so each instance's tick is an activation that can be told apart
};

// An event or function of one instance.
struct Routine {
  InstalledClass* owner = nullptr;
  std::uint32_t function = 0;
  Entity entity = Entity::none;

  [[nodiscard]] const FunctionInfo& info() const { return owner->type->functions[function]; }
  bool operator==(const Routine&) const = default;
  // By entity first, so that all of one entity's are found together. Then by the class's name,
  // since its id depends on the order in which files were opened, which a reload changes.
  bool operator<(const Routine& other) const {
    if (entity != other.entity) return entity < other.entity;
    if (owner == other.owner) return function < other.function;
    return other.owner != nullptr &&
           (owner == nullptr || owner->type->name < other.owner->type->name);
  }
};

// What can be waited for or listened to: an event of an entity, or a signal.
struct Topic {
  std::uint64_t subject = 0;  // the entity or signal
  // The event's FunctionInfo in the class that first declares it, or the NodeInfo of one from C++.
  // It is 0 for a signal.
  std::uintptr_t event = 0;

  static Topic of(Signal signal) { return {static_cast<std::uint64_t>(signal)}; }
  static Topic of(Entity entity, const NodeInfo& event) {
    return {std::to_underlying(entity), reinterpret_cast<std::uintptr_t>(&event)};
  }
  static Topic of(Entity entity, const TypeInfo& owner, std::uint32_t function) {
    const FunctionInfo& first = owner.functions[function].declared_in->functions[function];
    return {std::to_underlying(entity), reinterpret_cast<std::uintptr_t>(&first)};
  }
  auto operator<=>(const Topic&) const = default;
};

}  // namespace magnetar::runtime
