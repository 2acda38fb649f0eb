#include "project/user_folder.hpp"

#include <cstdlib>

namespace magnetar {

std::filesystem::path user_folder(const char* variable, const char* fallback) {
  const auto folder_in = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value != nullptr && value[0] == '/' ? value : "");
  };
  const std::filesystem::path named = folder_in(variable);
  return !named.empty() || folder_in("HOME").empty() ? named : folder_in("HOME") / fallback;
}

std::filesystem::path save_folder(const std::string& name, const std::filesystem::path& beside) {
  const std::filesystem::path data = user_folder("XDG_DATA_HOME", ".local/share");
  return data.empty() ? beside / homeless_save_folder : data / "magnetar" / name;
}

}  // namespace magnetar
