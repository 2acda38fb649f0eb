#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>

#include "blueprint/runtime/runtime.hpp"
#include "host/project.hpp"

namespace magnetar::host {

// A breakpoint's formula. It is compiled as a pure function, and run apart from the game's own
// activations, so that it can neither end one nor count among the game's errors.
class Condition {
 public:
  // The errors of both are phrases.
  static std::expected<std::unique_ptr<Condition>, std::string> compile(
      const std::string& formula, std::span<const Request::Item> params, Project& project,
      GameWorld& world);
  std::expected<bool, std::string> holds(Entity self, std::vector<void*> arguments);

 private:
  explicit Condition(GameWorld& world);

  runtime::Runtime runtime_;
  runtime::InstalledClass* installed_ = nullptr;
};

}  // namespace magnetar::host
