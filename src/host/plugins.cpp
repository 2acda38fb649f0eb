#include "host/plugins.hpp"

namespace magnetar::host {

Plugins Plugins::load(const Target&, const Settings& settings, const std::filesystem::path&,
                      Diagnostics& diagnostics) {
  for (const Settings::Plugin& plugin : settings.plugins) {
    diagnostics.error(plugin.where, "plugins cannot be loaded yet");
  }
  return {};
}

}  // namespace magnetar::host
