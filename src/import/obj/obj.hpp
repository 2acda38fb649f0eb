#pragma once

#include <string>

#include "import/draft.hpp"
#include "import/sources.hpp"

namespace magnetar::import {

// An OBJ file, with its MTL libraries. It may throw a `Refusal`.
Draft read_obj(const std::string& bytes, Sources& sources);

}  // namespace magnetar::import
