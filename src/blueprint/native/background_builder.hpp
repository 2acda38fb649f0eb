#pragma once

#include <condition_variable>
#include <deque>
#include <expected>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "blueprint/native/blueprint_library.hpp"

namespace magnetar::native {

// Builds libraries on a thread of its own, one at a time. No call waits for the compiler.
class BackgroundBuilder {
 public:
  struct Job {
    std::string name;  // of what it is a version of
    std::string source;
    bool optimises = true;
  };
  struct Done {
    Job job;
    std::expected<std::shared_ptr<const BlueprintLibrary>, std::string> library;
  };

  // The providers must outlive it.
  BackgroundBuilder(std::vector<std::string> include_folders, std::filesystem::path cache_folder,
                    Providers providers);
  BackgroundBuilder(const BackgroundBuilder&) = delete;
  BackgroundBuilder& operator=(const BackgroundBuilder&) = delete;
  ~BackgroundBuilder();

  // It ends the build of another version, and nothing comes of that.
  void add(Job job);
  void forget_queued();
  std::vector<Done> take_done();

 private:
  void work();

  std::vector<std::string> include_folders_;
  std::filesystem::path cache_folder_;
  Providers providers_;

  std::mutex mutex_;  // over all that follows
  std::condition_variable has_work_;
  std::deque<Job> queue_;
  const Job* building_ = nullptr;
  std::stop_source stop_;
  std::vector<Done> done_;
  bool is_closing_ = false;
  std::thread thread_{[this] { work(); }};
};

}  // namespace magnetar::native
