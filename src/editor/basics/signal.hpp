#pragma once

#include <QObject>
#include <QPointer>
#include <functional>
#include <utility>
#include <vector>

namespace magnetar::editor {

// Like one of Qt's, with no need for moc. Use it on the UI thread.
template <class... Arguments>
class Signal {
 public:
  // It is called for as long as `owner` lives.
  void listen(QObject* owner, std::function<void(Arguments...)> slot) {
    std::erase_if(listeners_, [](const Listener& known) { return known.first.isNull(); });
    listeners_.emplace_back(owner, std::move(slot));
  }

  void operator()(Arguments... arguments) const {
    // A copy, since a listener may add another.
    for (const auto& [owner, slot] : std::vector(listeners_)) {
      if (!owner.isNull()) slot(arguments...);
    }
  }

 private:
  using Listener = std::pair<QPointer<QObject>, std::function<void(Arguments...)>>;
  std::vector<Listener> listeners_;
};

}  // namespace magnetar::editor
