#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystemWithBarrier.h>

#include <mutex>
#include <vector>

#include "magnetar/engine_context.hpp"

namespace magnetar::physics {

// Runs Jolt's jobs on the engine's workers. The thread that waits for a step runs them too, so a
// step ends even if there are no workers, or all are busy with something else.
class Jobs final : public JPH::JobSystemWithBarrier {
 public:
  explicit Jobs(EngineContext& context);

  [[nodiscard]] int GetMaxConcurrency() const override;
  JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                      JPH::uint32 dependencies) override;
  void WaitForJobs(Barrier* barrier) override;

 private:
  void QueueJob(Job* job) override { QueueJobs(&job, 1); }
  void QueueJobs(Job** jobs, JPH::uint count) override;
  void FreeJob(Job* job) override { pool_.DestructObject(job); }
  void help();

  EngineContext& context_;
  std::size_t workers_;
  JPH::FixedSizeFreeList<Job> pool_;
  std::mutex mutex_;
  std::vector<Job*> queue_;
  std::size_t next_ = 0;
  std::size_t helpers_ = 0;  // workers that have been asked to help, and have not yet left
};

}  // namespace magnetar::physics
