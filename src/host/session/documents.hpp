#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "live/messages.hpp"
#include "project/asset_index.hpp"

namespace magnetar::host {

// The texts of a project's authored files. The disk is read once, and from then on only edits
// change them, so the game never sees a file that is being written.
class Documents {
 public:
  // Gives an error for each document that no project could hold, and then takes none of them.
  std::vector<Diagnostic> apply(const live::Edit& edit);
  // Reads the files that no edit has named. It does nothing a second time.
  void read(const AssetIndex& disk);
  // A text that has not changed is the same object in each index.
  [[nodiscard]] AssetIndex index() const;
  [[nodiscard]] std::vector<live::Document> all() const;
  // With those in place of its own.
  [[nodiscard]] Documents with_only(std::vector<live::Document> others) const;
  // Grows whenever `index` would be another.
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  std::filesystem::path root_;
  // Null for a file that could not be read, whose error comes when it is opened.
  std::map<std::string, std::shared_ptr<const std::string>> texts_;
  std::set<std::string> deleted_;  // before the disk was read
  std::set<std::string> other_files_;
  std::uint64_t version_ = 0;
};

}  // namespace magnetar::host
