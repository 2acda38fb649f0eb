#pragma once

#include <expected>
#include <functional>
#include <stdexcept>
#include <string>

#include "game/content.hpp"
#include "host/project.hpp"
#include "host/rules.hpp"

namespace magnetar::host {

// A game that is loaded from a project, whose graphs are compiled as it starts.
class ProjectContent : public game::Content {
 public:
  ProjectContent(Target target, std::filesystem::path config_folder)
      : setup_{std::move(target), std::move(config_folder)} {}

  [[nodiscard]] const std::filesystem::path& folder() const override { return setup_.target.root; }
  std::vector<StartupTask> preparations(Diagnostics& diagnostics) override {
    return setup_tasks(setup_, diagnostics);
  }
  [[nodiscard]] std::optional<std::size_t> workers() const override {
    return setup_.settings.workers;
  }
  [[nodiscard]] game::Rules rules() const override {
    return rules_of(setup_.target, setup_.settings);
  }
  AssetId find_asset(std::string_view kind, std::string_view name) override {
    return project().environment.literals.asset(kind, name).value_or(asset_id(name));
  }

  // Once it is open.
  virtual Project& project() = 0;

 protected:
  // Opens all that a run needs, and gives the entities that it starts with.
  static const Plan* open_for_running(Project& opened);
  static void offer_plans(const Project& opened, GameWorld& world);
  void report_missing_media(const Project& opened, GameWorld& world,
                            const GameOptions& options) const;
  // Has `install_in` put the classes into the runtime, and later into those of its worker threads.
  template <class Class, class Install>
  static std::expected<void, std::string> link(
      const std::shared_ptr<const std::vector<Class>>& classes, runtime::Runtime& runtime,
      const Install& install_in) {
    // The compiled classes are kept only if a worker may need them.
    for (const Class& compiled : *classes) {
      if (!game::works_in_background(compiled.symbols.requests)) continue;
      runtime.install_again = [classes, install_in](runtime::Runtime& other) {
        if (const auto installed = install_in(*classes, other); !installed)
          throw std::runtime_error(installed.error());
      };
    }
    return install_in(*classes, runtime);
  }

  Setup setup_;
};

}  // namespace magnetar::host
