#include "host/user_folders.hpp"

#include <cctype>
#include <cstdlib>

#include "core/sha256.hpp"

namespace magnetar::host {

std::filesystem::path user_folder(const char* variable, const char* fallback) {
  const auto folder_in = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr && value[0] == '/' ? value : "");
  };
  const std::filesystem::path named = folder_in(variable);
  return !named.empty() || folder_in("HOME").empty() ? named : folder_in("HOME") / fallback;
}

std::filesystem::path default_save_folder(const Target& target, const Settings& settings) {
  const std::filesystem::path data = user_folder("XDG_DATA_HOME", ".local/share");
  if (data.empty()) return target.root / ".saves";

  std::string name =
      (settings.name.empty() ? target.root.filename().string() : settings.name).substr(0, 64);
  for (char& letter : name)
    letter = std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  const std::string digest = sha256(settings.name.empty() ? target.root.string() : settings.name);
  return data / "magnetar" / (name + "-" + digest.substr(0, 8));
}

}  // namespace magnetar::host
