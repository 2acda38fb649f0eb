#pragma once

#include <QAbstractNativeEventFilter>
#include <cstdint>

namespace magnetar::testing {

// A message that the application sends itself by way of the X server. Once that is back, Qt has had
// every event that came before it. A reply would not show as much, since Qt reads events on a
// thread of their own, which may lag.
class Echo final : QAbstractNativeEventFilter {
 public:
  Echo();

  // At once, on a platform other than X.
  [[nodiscard]] bool is_back() const { return window_ == 0; }

 private:
  bool nativeEventFilter(const QByteArray& kind, void* message, qintptr* result) override;

  std::uint32_t window_ = 0;
};

}  // namespace magnetar::testing
