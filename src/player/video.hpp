#pragma once

#include <expected>
#include <string>

namespace magnetar::player {

// SDL's video, for as long as this lives.
class Video {
 public:
  enum class Output : bool { memory, screen };

  // The error is SDL's.
  static std::expected<Video, std::string> start(Output output);
  Video(Video&& other) noexcept;
  Video& operator=(Video&&) = delete;
  ~Video();

 private:
  explicit Video(unsigned parts) : parts_(parts) {}

  unsigned parts_;
};

}  // namespace magnetar::player
