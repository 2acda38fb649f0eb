#pragma once

#include <QObject>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "project/watching/changes.hpp"

namespace magnetar::editor {

// Follows a project's folder on a thread of its own, and tells the UI thread: first with all the
// files and no changes, and then whenever something has been saved. It also lists the folders,
// whenever they differ.
class DiskWatch : public QObject {
 public:
  using Tell = std::function<void(std::vector<std::string> files, const watching::Changes&)>;
  using List = std::function<void(std::vector<std::string> folders)>;

  DiskWatch(const Target& target, Tell tell, List list);

 private:
  Tell tell_;
  List list_;
  std::jthread thread_;
};

}  // namespace magnetar::editor
