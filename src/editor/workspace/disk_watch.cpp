#include "editor/workspace/disk_watch.hpp"

#include "project/watching/file_watcher.hpp"

namespace magnetar::editor {

DiskWatch::DiskWatch(const Target& target, Tell tell) : tell_(std::move(tell)) {
  thread_ = std::jthread([this, target](const std::stop_token& stop) {
    watching::FileWatcher watcher(target);
    const auto post = [&](watching::Changes changes) {
      QMetaObject::invokeMethod(
          this,
          [this, files = watcher.files(), changes = std::move(changes)] { tell_(files, changes); },
          Qt::QueuedConnection);
    };
    post({});
    watching::Contents contents(target, watcher.files());
    while (!stop.stop_requested()) {
      const std::vector<std::string> saved = watcher.take(std::chrono::steady_clock::now());
      if (!saved.empty()) post(contents.read(saved));
      std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
  });
}

}  // namespace magnetar::editor
