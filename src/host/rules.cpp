#include "host/rules.hpp"

#include "core/ascii.hpp"
#include "core/sha256.hpp"
#include "project/user_folder.hpp"

namespace magnetar::host {
namespace {

std::string name_of_game(const Target& target, const Settings& settings) {
  return settings.name.empty() ? target.root.filename().string() : settings.name;
}

}  // namespace

game::Rules rules_of(const Target& target, const Settings& settings) {
  game::Rules rules{{target.root, name_of_game(target, settings), settings.version, settings.window,
                     settings.screen_width, settings.screen_height},
                    settings.tick_rate,
                    settings.seed,
                    settings.permissions,
                    target.cache_folder()};
  if (settings.window.title.empty()) rules.project.window.title = rules.project.name;
  rules.permissions.save_folder = save_folder(save_folder_name(target, settings), target.root);
  return rules;
}

std::string save_folder_name(const Target& target, const Settings& settings) {
  std::string name = name_of_game(target, settings).substr(0, 64);
  for (char& letter : name) letter = ascii::is_alphanumeric(letter) ? letter : '_';
  const std::string digest = sha256(settings.name.empty() ? target.root.string() : settings.name);
  return name + "-" + digest.substr(0, 8);
}

}  // namespace magnetar::host
