#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "frame/cooked/receipt.hpp"

namespace magnetar::cooking {

// What came of importing one file.
struct Import {
  frame::Receipt receipt;
  std::string cooked;  // empty if it failed, and then the receipt's last note says why

  [[nodiscard]] std::vector<Diagnostic> diagnostics(const std::string& file) const;
};

// The program `magnetar-cook`. One among a game's subsystem options takes the usual one's place.
struct Cooker {
  // If empty, it is looked for beside the engine's code, and then where it was built.
  std::filesystem::path program;
  std::chrono::milliseconds patience = std::chrono::minutes(2);  // for one file

  // `kind` is "model" or "texture". However it ends, no process is left behind.
  [[nodiscard]] Import run(const std::filesystem::path& source, const std::string& kind,
                           const std::stop_token& stop) const;
};

}  // namespace magnetar::cooking
