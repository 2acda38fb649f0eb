#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "project/authored_text.hpp"
#include "project/target.hpp"

namespace magnetar::watching {

// What was saved together.
struct Changes {
  std::vector<AuthoredText> documents;
  std::vector<std::string> media;
  bool have_media_come_or_gone = false;
  std::vector<std::string> code;
  Diagnostics unreadable;  // documents, which are left out
};

// Remembers what is in a project's documents and code, so that saving the same again is no change.
// Media may be large, and are compared by whatever loads them.
class Contents {
 public:
  Contents(Target target, std::span<const std::string> files);

  Changes read(std::span<const std::string> saved);

 private:
  void read_document(const std::string& file, Changes& changes);
  // Gives whether it differs from the last. That of a missing file is empty.
  bool note(const std::string& file, std::string digest);

  Target target_;
  std::map<std::string, std::string> digests_;
};

}  // namespace magnetar::watching
