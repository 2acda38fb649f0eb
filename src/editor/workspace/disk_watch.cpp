#include "editor/workspace/disk_watch.hpp"

#include "project/watching/file_watcher.hpp"

namespace magnetar::editor {

DiskWatch::DiskWatch(const Target& target, Tell tell, List list)
    : tell_(std::move(tell)), list_(std::move(list)) {
  thread_ = std::jthread([this, target](const std::stop_token& stop) {
    watching::FileWatcher watcher(target);
    const auto post = [&](watching::Changes changes) {
      QMetaObject::invokeMethod(
          this,
          [this, files = watcher.files(), changes = std::move(changes)] { tell_(files, changes); },
          Qt::QueuedConnection);
    };
    std::vector<std::string> folders;
    const auto list_folders = [&] {
      auto now = watcher.folders() | std::views::drop(1);
      if (std::ranges::equal(now, folders)) return;
      folders.assign_range(now);
      QMetaObject::invokeMethod(this, [this, folders] { list_(folders); }, Qt::QueuedConnection);
    };
    list_folders();
    post({});
    watching::Contents contents(target, watcher.files());
    while (!stop.stop_requested()) {
      const std::vector<std::string> saved = watcher.take(std::chrono::steady_clock::now());
      list_folders();
      if (!saved.empty()) post(contents.read(saved));
      std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
  });
}

}  // namespace magnetar::editor
