#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "magnetar/asset.hpp"

namespace magnetar::assets {

// Those who keep something that they have made from a model, and so must hear when it changes.
class MeshWatchers {
 public:
  using Watcher = std::function<void(AssetId)>;

  void add(const std::shared_ptr<Watcher>& watcher) {
    std::erase_if(watchers_, [&](const std::weak_ptr<Watcher>& known) {
      return known.expired() || known.lock() == watcher;
    });
    watchers_.push_back(watcher);
  }

  void tell(AssetId model) const {
    for (const std::weak_ptr<Watcher>& known : watchers_) {
      if (const std::shared_ptr<Watcher> watcher = known.lock()) (*watcher)(model);
    }
  }

 private:
  std::vector<std::weak_ptr<Watcher>> watchers_;
};

}  // namespace magnetar::assets
