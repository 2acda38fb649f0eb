#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "blueprint/nodes/io/attempt.hpp"
#include "engine/permissions.hpp"

namespace magnetar::nodes::io {

struct HttpRequest {
  std::string method;
  std::string url;
  std::string content;
  std::string content_type;
  std::vector<std::pair<std::string, std::string>> headers;
  std::size_t most_bytes = 0;  // of the body, once it is decompressed
};

struct HttpResponse {
  std::string source;  // the scheme, host and port; the rest of a URL may hold secrets
  int status = 0;
  std::map<std::string, std::string> headers;  // by their names in lower case
  std::string body;
};

// Follows redirects, but connects to no host that `hosts` lacks. Any status is a response.
Attempt<HttpResponse> fetch(HttpRequest request, const Grant& hosts, const Patience& patience);

}  // namespace magnetar::nodes::io
