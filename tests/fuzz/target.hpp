#pragma once

// A target hands any bytes to one of our parsers, and then uses what comes of them as the engine
// would. libFuzzer drives it in `magnetar_fuzz`. See docs/testing.md.

#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar::testing::fuzz {

// The error is why the input was refused.
using Verdict = std::expected<void, std::string>;

struct Target {
  std::string name;
  Verdict (*run)(std::string_view input);
  // Beside those in tests/fuzz/seeds/NAME.
  std::vector<std::string> (*seeds)();
  // Folders or files of src/, whose string literals are the words that its format is likely to
  // have.
  std::vector<std::string> sources;
  // Whether the input is a bundle of JSON files, which are then changed a value at a time.
  bool is_json = false;
};

// Each file of targets/ and importers/ adds its own as the program starts.
bool add(Target target);
const std::vector<Target>& targets();

// A promise that is broken is a finding, as a crash is. It throws `std::logic_error`.
void promise(bool is_kept, std::string_view what, std::string_view details = {});

}  // namespace magnetar::testing::fuzz
