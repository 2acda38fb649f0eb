#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace magnetar::watching {

// What the kernel tells of some folders, by inotify. Names are from the root. Nothing here waits.
class Notifier {
 public:
  struct News {
    std::set<std::string> files;
    bool needs_scan = false;  // folders have come, gone or moved, or news has been lost
  };

  explicit Notifier(std::filesystem::path root);
  Notifier(const Notifier&) = delete;
  Notifier& operator=(const Notifier&) = delete;
  ~Notifier();

  // Between these two, name every folder that is to be watched.
  void begin_scan();
  void add(const std::string& folder);
  void end_scan();

  News take();
  // Whether a program has written to it, and has yet to close it.
  [[nodiscard]] bool is_being_written(const std::string& file) const {
    return being_written_.contains(file);
  }
  // Why it would miss changes, as a phrase. Empty if it would not.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void note(int watch, unsigned what, const std::string& name, News& news);

  std::filesystem::path root_;
  int descriptor_;
  std::multimap<int, std::string> folders_;  // a folder has several names if a link leads to it
  std::multimap<int, std::string> earlier_;
  std::set<std::string> being_written_;
  std::string fault_;
};

}  // namespace magnetar::watching
