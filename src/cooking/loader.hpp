#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "cooking/cooker.hpp"
#include "frame/model.hpp"

namespace magnetar::cooking {

enum class Kind : std::uint8_t { model, texture, font };

const char* name_of(Kind kind);

// What an asset is. Only the member of its kind is set.
struct Content {
  std::shared_ptr<const frame::Model> model;
  std::shared_ptr<const frame::Texture> texture;
  std::shared_ptr<const frame::Font> font;
};

Content placeholder_for(Kind kind);

// What came of a file.
struct Loaded {
  enum class Quality : std::uint8_t { placeholder, flawed, whole };

  Content content;
  Quality quality = Quality::placeholder;
  std::string digest;                         // of the content; empty for a placeholder
  std::vector<std::filesystem::path> inputs;  // all that an import read, or looked for
};

// Loads files on a thread of its own: first all that need no importing, and then the rest. It calls
// nothing of the game's, which takes the news when it likes.
class Loader {
 public:
  struct Job {
    std::size_t ticket = 0;
    Kind kind = Kind::model;
    std::filesystem::path path;
    std::string name;                 // for messages
    std::weak_ptr<const void> asker;  // once it has gone, the job is done without any work
  };
  struct News {
    std::size_t ticket = 0;
    bool is_done = false;  // or else its import has begun
    Loaded loaded;
    std::vector<Diagnostic> notes;
  };

  Loader(std::filesystem::path cache_folder, Cooker cooker);

  void add(Job job);
  // Has the job done next.
  void hurry(std::size_t ticket);
  [[nodiscard]] bool has_news() const { return has_news_.load(std::memory_order_relaxed); }
  // Waits until there is some.
  std::vector<News> take_news();

 private:
  void work(const std::stop_token& stop);
  // Gives false if the file has to be imported.
  bool read(const Job& job, News& news) const;
  void import(const Job& job, News& news, const std::stop_token& stop) const;
  void tell(News news);

  std::filesystem::path cache_folder_;
  Cooker cooker_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> to_read_;
  std::deque<Job> to_import_;
  std::size_t urgent_ = SIZE_MAX;
  std::vector<News> news_;
  std::atomic<bool> has_news_ = false;
  std::jthread thread_;
};

}  // namespace magnetar::cooking
