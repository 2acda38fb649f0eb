#pragma once

// Joins slow work to the node that waits for it.

#include <memory>
#include <type_traits>
#include <utility>

#include "blueprint/nodes/io/attempt.hpp"
#include "blueprint/nodes/io/ending.hpp"
#include "blueprint/runtime/jobs.hpp"
#include "engine/permissions.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes::io {

Permissions& permissions_of(const Context& context);

// Sets `error`, and logs the first refusal for want of each setting.
Ending report(const Context& context, const Failure& failed, Out<String> error);

// Throws for an element that is no byte.
std::string packed(const Array<std::int64_t>& bytes);

// One call of a node that does its work on another thread.
class Errand {
 public:
  using Kind = runtime::Jobs::Kind;

  Errand(const Context& node_context, Wait& wait, Out<String> error)
      : context(node_context), wait_(wait), error_(error) {}

  // Before the wait, `prepare()` gives the work: a function from a stop token to an Attempt, which
  // owns all that it uses. After it, `deliver` is handed the value, if there is one, to set the
  // node's outputs; it may give an Attempt in its turn.
  template <class Prepare, class Deliver>
  Ending run(Kind kind, Prepare prepare, Deliver deliver) {
    using Job = JobOf<std::invoke_result_t<Prepare>>;
    if (!wait_.is_over()) {
      start(std::make_unique<Job>(prepare()), kind);
      return Ending::then;
    }
    const std::unique_ptr<runtime::Job> taken = take();
    const auto* job = dynamic_cast<const Job*>(taken.get());
    if (job == nullptr) return report_lost_job();
    const Attempt<> delivered = job->result.and_then([&](const auto&... value) -> Attempt<> {
      if constexpr (std::is_void_v<decltype(deliver(value...))>) {
        deliver(value...);
        return {};
      } else {
        return deliver(value...);
      }
    });
    return delivered ? Ending::then : report(context, delivered.error(), error_);
  }

  const Context& context;

 private:
  template <class Work>
  struct JobOf final : runtime::Job {
    explicit JobOf(Work to_do) : work(std::move(to_do)) {}
    void run(const std::stop_token& stop) override { result = work(stop); }

    Work work;
    std::invoke_result_t<Work&, const std::stop_token&> result;
  };

  void start(std::unique_ptr<runtime::Job> job, Kind kind);
  std::unique_ptr<runtime::Job> take();
  Ending report_lost_job();

  Wait& wait_;
  Out<String> error_;
};

}  // namespace magnetar::nodes::io
