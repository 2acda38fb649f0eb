#include "physics/jolt/jobs.hpp"

#include <Jolt/Physics/PhysicsSettings.h>

#include <algorithm>
#include <thread>

#include "magnetar/profile.hpp"

namespace magnetar::physics {

Jobs::Jobs(EngineContext& context)
    : JobSystemWithBarrier(1), context_(context), workers_(context.worker_count()) {
  pool_.Init(JPH::cMaxPhysicsJobs, 256);
  queue_.reserve(JPH::cMaxPhysicsJobs);
}

int Jobs::GetMaxConcurrency() const { return static_cast<int>(workers_) + 1; }

JPH::JobHandle Jobs::CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& function,
                               JPH::uint32 dependencies) {
  JPH::uint32 index = 0;
  while ((index = pool_.ConstructObject(name, colour, this, function, dependencies)) ==
         decltype(pool_)::cInvalidObjectIndex) {
    std::this_thread::yield();
  }
  Job* job = &pool_.Get(index);
  JobHandle handle(job);
  if (dependencies == 0) QueueJob(job);
  return handle;
}

void Jobs::QueueJobs(Job** jobs, JPH::uint count) {
  if (workers_ == 0) return;
  std::size_t wanted = 0;
  {
    const std::scoped_lock lock(mutex_);
    for (Job* job : std::span(jobs, count)) {
      job->AddRef();
      queue_.push_back(job);
    }
    wanted = std::min<std::size_t>(count, workers_ - helpers_);
    helpers_ += wanted;
  }
  for (; wanted != 0; --wanted) {
    context_.run_on_worker([](void* self) { static_cast<Jobs*>(self)->help(); }, this);
  }
}

// Executing a job that another thread has taken does nothing.
void Jobs::help() {
  const ProfileScope scope("physics jobs", "physics");
  std::unique_lock lock(mutex_);
  while (next_ < queue_.size()) {
    Job* job = queue_[next_++];
    lock.unlock();
    job->Execute();
    job->Release();
    lock.lock();
  }
  --helpers_;
}

// What no worker came for has been done by now, and would otherwise fill the pool.
void Jobs::WaitForJobs(Barrier* barrier) {
  JobSystemWithBarrier::WaitForJobs(barrier);
  const std::scoped_lock lock(mutex_);
  for (Job* job : std::span(queue_).subspan(next_)) job->Release();
  queue_.clear();
  next_ = 0;
}

}  // namespace magnetar::physics
