#pragma once

// One name, as several systems spell it. Windows parts folders with backslashes and ignores case,
// and macOS stores an accent apart from its letter.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace magnetar {

// With slashes for backslashes, and in Unicode's form NFC. Assets are looked up by this.
std::string plain_spelling(std::string_view name);

// Likewise, and with its case folded.
std::string caseless_spelling(std::string_view name);

// Whether the name is more than the suffix, and ends with it in any case.
bool has_suffix(std::string_view name, std::string_view suffix);

// All that `path` could mean in `folder`, sorted. A part of it that is there as it is spelt means
// only that, and any other means each entry of the same `caseless_spelling`.
std::vector<std::filesystem::path> find_in_any_spelling(const std::filesystem::path& folder,
                                                        const std::filesystem::path& path);

// Why two names of one `caseless_spelling` are not the same, as a sentence. Empty if that shows.
std::string_view explain_difference(std::string_view one, std::string_view other);

}  // namespace magnetar
