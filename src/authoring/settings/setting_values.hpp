#pragma once

// Settings are literals, but for a map whose keys are names, which is a table and no list of pairs.

#include "authoring/language/vocabulary.hpp"

namespace magnetar::authoring {

Json as_literal(Json setting, const TypeName& type, const Vocabulary& vocabulary);
Json as_setting(Json literal, const TypeName& type, const Vocabulary& vocabulary);

}  // namespace magnetar::authoring
