#pragma once

#include <optional>
#include <span>

#include "batch/language/node_script.hpp"
#include "query/runner.hpp"
#include "reflect/request.hpp"

namespace magnetar::runtime {

// One run_batch or reduce_batch node, compiled for a world.
class BatchNode {
 public:
  // The operands are those of `Service::batch`.
  BatchNode(GameWorld& world, const Request& request, void* const* operands);

  void run(Entity self, void* const* operands);

 private:
  BatchNode(GameWorld& world, const Request& request, batch::language::NodeScript script);

  GameWorld& world_;
  std::span<const Request::Item> operands_;
  std::optional<batch::language::Statistic> statistic_;
  batch::Runner runner_;
};

}  // namespace magnetar::runtime
