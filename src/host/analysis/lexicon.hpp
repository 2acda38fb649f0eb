#pragma once

#include <span>

#include "host/project.hpp"
#include "live/analysis.hpp"

namespace magnetar::host {

// For a project whose files are all open. `libraries` are those that it was made with.
live::Lexicon lexicon_of(Project& project, std::span<const Library> libraries);

}  // namespace magnetar::host
