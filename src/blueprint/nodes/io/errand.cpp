#include "blueprint/nodes/io/errand.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "blueprint/runtime/runtime.hpp"

namespace magnetar::nodes::io {

Permissions& permissions_of(const Context& context) {
  return static_cast<GameWorld&>(context.world).permissions;
}

Ending report(const Context& context, const Failure& failed, Out<String> error) {
  error = std::string_view(failed.text);
  std::vector<std::string>& missed = permissions_of(context).missed_settings;
  if (!failed.missed_setting.empty() && !std::ranges::contains(missed, failed.missed_setting)) {
    missed.push_back(failed.missed_setting);
    context.world.log("warning: " + failed.text);
  }
  return Ending::failed;
}

std::string packed(const Array<std::int64_t>& bytes) {
  std::string text;
  text.reserve(static_cast<std::size_t>(bytes.size()));
  for (const std::int64_t number : bytes) {
    if (!is_byte(number)) {
      throw std::out_of_range(
          fmt::format("element {} is {}, but a byte is from 0 to 255", text.size(), number));
    }
    text += static_cast<char>(number);
  }
  return text;
}

void Errand::start(std::unique_ptr<runtime::Job> job, Kind kind) {
  runtime::Runtime::of(context).wait_for(wait_, std::move(job), kind);
}

std::unique_ptr<runtime::Job> Errand::take() {
  return runtime::Runtime::of(context).jobs->take(wait_.signal());
}

// The work may well have been done, so it is not started again.
Ending Errand::report_lost_job() {
  return report(context, {"this was under way when the game was saved, and its result is lost"},
                error_);
}

}  // namespace magnetar::nodes::io
