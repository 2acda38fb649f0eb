#pragma once

#include "host/project.hpp"

namespace magnetar::host {

// What becomes of a project's files in its next version. Each call gives null for what is gone.
struct Succession {
  [[nodiscard]] const AssetFile* of_file(const AssetFile& former) const;
  [[nodiscard]] const TypeInfo* of_type(const TypeInfo& former) const;

  Project& earlier;
  Project& later;
};

}  // namespace magnetar::host
