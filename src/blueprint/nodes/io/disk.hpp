#pragma once

// What is done to files once FileRules has allowed it. Nothing here follows a link, or opens what
// might block. Whatever changes the disk runs to its end, and makes the folders that it needs.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "blueprint/nodes/io/file_rules.hpp"

namespace magnetar::nodes::io::disk {

struct Facts {
  bool is_file = false;
  bool is_folder = false;
  bool is_read_only = false;
  std::int64_t size = 0;
  std::int64_t mode = 0;
  double modified = 0;  // Unix time
};

// Paths from the folder that was listed, sorted.
struct Listing {
  std::vector<std::string> files;
  std::vector<std::string> folders;
};

// None if nothing is there.
Attempt<std::optional<Facts>> examine(const Place& place);
Attempt<std::string> read(const Place& place, std::size_t most_bytes, const Patience& patience);
// Leaves out what may not be read.
Attempt<Listing> list(const Place& place, const FileRules& rules, bool is_recursive,
                      std::int64_t most_entries, const Patience& patience);

// Whatever fails, the file holds either the old bytes or the new.
Attempt<> write(const Place& place, std::string_view bytes);
Attempt<> append(const Place& place, std::string_view bytes);
Attempt<> copy(const Place& from, const Place& to, bool overwrites, std::size_t most_bytes);
Attempt<> move(const Place& from, const Place& to, bool overwrites);
Attempt<> delete_file(const Place& place);
Attempt<> create_folder(const Place& place);
Attempt<> delete_folder(const Place& place, bool with_contents);

}  // namespace magnetar::nodes::io::disk
