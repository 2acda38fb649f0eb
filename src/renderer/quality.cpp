#include "renderer/quality.hpp"

#include <algorithm>

namespace magnetar::renderer {

void SoftwareQuality::note(double seconds) {
  times_[count_++] = seconds;
  if (count_ < times_.size()) return;
  count_ = 0;
  // The median, since a pause, or a shader being compiled, says nothing about the next picture.
  std::ranges::sort(times_);
  const double usual = times_[times_.size() / 2];
  if (usual > 1.0 / 25 && step_ > 0) --step_;
  if (usual < 1.0 / 45 && step_ + 1 < steps.size()) ++step_;
}

}  // namespace magnetar::renderer
