#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <thread>

#include "core/descriptor.hpp"

namespace magnetar::testing {

// An HTTP server on a free port of 127.0.0.1, which serves one request at a time.
class LoopbackServer {
 public:
  struct Request {
    std::string method;
    std::string path;
    std::string head;
    std::string content;
  };
  // Gives the whole response. With none, the connection is held until the client gives up.
  using Handler = std::function<std::string(const Request&)>;

  explicit LoopbackServer(Handler handler);

  // Each of `headers` ends in CRLF.
  static std::string response(int status, std::string_view body, std::string_view headers = {});
  [[nodiscard]] std::string host() const { return "127.0.0.1:" + std::to_string(port); }
  [[nodiscard]] std::string url() const { return "http://" + host(); }

  int port = 0;
  std::atomic<int> requests = 0;
  std::atomic<int> hang_ups = 0;  // of connections that were held

 private:
  void serve(const Descriptor& client, const std::stop_token& stop);

  Handler handler_;
  Descriptor listener_;
  std::jthread thread_;
};

}  // namespace magnetar::testing
