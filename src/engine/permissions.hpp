#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar {

// One setting of [permissions]: true, or a list.
struct Grant {
  bool is_total = false;
  std::vector<std::string> items;

  [[nodiscard]] bool has_name(std::string_view name) const;
  // `host` is as in a URL, so an IPv6 address has its brackets.
  [[nodiscard]] bool has_host(std::string_view host, int port) const;
};

// An item of the network setting: "example.com", "*.example.com", "localhost:8080" or "[::1]".
struct HostPattern {
  std::string host;  // in lower case; with a leading dot, any host that ends so
  int port = 0;      // 0 is any

  static std::optional<HostPattern> parse(std::string_view text);
};

// What a game's graphs may reach outside it. See docs/permissions.md.
struct Permissions {
  std::filesystem::path project_folder;  // which they may always read
  std::filesystem::path save_folder;     // which is theirs, and is made when first written to
  std::vector<std::string> arguments;    // that the game was started with

  Grant readable;  // folders: absolute, from "~", or from the project's
  Grant writable;  // likewise; these may be read too
  Grant network;
  Grant environment;
  bool processes = false;

  // What graphs have set or unset. The real environment is left alone, as other threads read it.
  std::map<std::string, std::optional<std::string>, std::less<>> changed_variables;
  // The settings for want of which a refusal has been logged.
  std::vector<std::string> missed_settings;
};

}  // namespace magnetar
