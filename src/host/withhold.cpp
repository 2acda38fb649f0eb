#include "host/withhold.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/plugin/project_sources.hpp"

namespace magnetar::host {

void withhold(const Target& target, std::vector<Settings::Plugin> users_plugins,
              Settings& settings) {
  std::vector<std::string>& withheld = settings.withheld;
  if (ProjectSources(target.root).has_cpp()) withheld.emplace_back("build and run its C++");
  std::vector<std::string> plugins;
  for (const Settings::Plugin& plugin : settings.plugins) {
    if (!std::ranges::contains(users_plugins, plugin.name, &Settings::Plugin::name))
      plugins.push_back(plugin.name);
  }
  if (!plugins.empty())
    withheld.push_back(fmt::format("load and run the plugins {}", fmt::join(plugins, ", ")));
  settings.plugins = std::move(users_plugins);

  const Permissions asked = std::exchange(settings.permissions, {});
  const auto note = [&](const Grant& grant, std::string_view all, std::string_view some) {
    if (grant.is_total) {
      withheld.emplace_back(all);
    } else if (!grant.items.empty()) {
      withheld.push_back(fmt::format("{} {}", some, fmt::join(grant.items, ", ")));
    }
  };
  note(asked.readable, "read any file", "read files in");
  note(asked.writable, "change any file", "change files in");
  note(asked.network, "reach any host", "reach");
  note(asked.environment, "read the environment", "read the variables");
  if (asked.processes) withheld.emplace_back("run any program");
}

}  // namespace magnetar::host
