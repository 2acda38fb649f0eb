#include "host/save_folder.hpp"

#include <cctype>
#include <cstdlib>

#include "core/sha256.hpp"

namespace magnetar::host {

std::filesystem::path default_save_folder(const Target& target, const Settings& settings) {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr && value[0] == '/' ? value : "");
  };
  std::filesystem::path data = folder_in("XDG_DATA_HOME");
  if (data.empty() && folder_in("HOME").empty()) return target.root / ".saves";
  if (data.empty()) data = folder_in("HOME") / ".local" / "share";

  std::string name =
      (settings.name.empty() ? target.root.filename().string() : settings.name).substr(0, 64);
  for (char& letter : name)
    letter = std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  const std::string digest = sha256(settings.name.empty() ? target.root.string() : settings.name);
  return data / "magnetar" / (name + "-" + digest.substr(0, 8));
}

}  // namespace magnetar::host
