#include "blueprint/nodes/loopback_server.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <sstream>
#include <system_error>

namespace magnetar::testing {
namespace {

bool becomes_readable(const Descriptor& socket, const std::stop_token& stop) {
  for (pollfd watched{socket.number(), POLLIN}; !stop.stop_requested();) {
    if (::poll(&watched, 1, 10) > 0) return true;
  }
  return false;
}

bool receive_more(const Descriptor& client, std::string& bytes, const std::stop_token& stop) {
  char block[4096];
  const ssize_t count =
      becomes_readable(client, stop) ? ::recv(client.number(), block, sizeof block, 0) : 0;
  if (count > 0) bytes.append(block, static_cast<std::size_t>(count));
  return count > 0;
}

}  // namespace

LoopbackServer::LoopbackServer(Handler handler)
    : handler_(std::move(handler)), listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (::bind(listener_.number(), generic, size) != 0 || ::listen(listener_.number(), 16) != 0 ||
      ::getsockname(listener_.number(), generic, &size) != 0) {
    throw std::system_error(errno, std::generic_category(), "the test's server");
  }
  port = ntohs(address.sin_port);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (becomes_readable(listener_, stop)) {
      serve(Descriptor(::accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC)), stop);
    }
  });
}

std::string LoopbackServer::response(int status, std::string_view body, std::string_view headers) {
  return fmt::format("HTTP/1.1 {} Status\r\nContent-Length: {}\r\n{}\r\n{}", status, body.size(),
                     headers, body);
}

void LoopbackServer::serve(const Descriptor& client, const std::stop_token& stop) {
  std::string bytes;
  while (!bytes.contains("\r\n\r\n")) {
    if (!receive_more(client, bytes, stop)) return;
  }
  Request request{.head = bytes.substr(0, bytes.find("\r\n\r\n") + 4)};
  request.content = bytes.substr(request.head.size());
  std::istringstream(request.head) >> request.method >> request.path;
  constexpr std::string_view length_name = "Content-Length: ";
  if (const std::size_t at = request.head.find(length_name); at != std::string::npos) {
    const std::size_t length = std::stoul(request.head.substr(at + length_name.size()));
    while (request.content.size() < length) {
      if (!receive_more(client, request.content, stop)) return;
    }
  }
  ++requests;
  if (const std::string answer = handler_(request); !answer.empty()) {
    ::send(client.number(), answer.data(), answer.size(), MSG_NOSIGNAL);
  } else if (!receive_more(client, bytes, stop)) {
    ++hang_ups;
  }
}

}  // namespace magnetar::testing
