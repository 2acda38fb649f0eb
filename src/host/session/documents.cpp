#include "host/session/documents.hpp"

#include <algorithm>

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

bool is_within_project(const fs::path& file) {
  const auto is_hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
  return !file.empty() && file.is_relative() && file.native() == file.lexically_normal().native() &&
         std::ranges::none_of(file, is_hidden);
}

}  // namespace

std::vector<Diagnostic> Documents::apply(const live::Edit& edit) {
  std::vector<Diagnostic> errors;
  for (const live::Document& document : edit.documents) {
    if (is_within_project(document.file) && asset_kind_of(document.file)) continue;
    errors.push_back({Severity::error,
                      {document.file},
                      "it is not a blueprint, prefab, scene or other asset of the project",
                      "give its path from the project's root"});
  }
  if (!errors.empty()) return errors;

  for (const auto& [file, text] : edit.documents) {
    if (!text) {
      version_ += texts_.erase(file);
      if (root_.empty()) deleted_.insert(file);
    } else if (auto& known = texts_[file]; known == nullptr || *known != *text) {
      known = std::make_shared<const std::string>(*text);
      ++version_;
    }
  }
  for (const std::string& file : edit.media) {
    if (root_.empty() || !is_within_project(file) || asset_kind_of(file)) continue;
    std::error_code ignored;
    const bool has_changed = fs::is_regular_file(root_ / file, ignored)
                                 ? other_files_.insert(file).second
                                 : other_files_.erase(file) != 0;
    if (has_changed) ++version_;
  }
  return {};
}

void Documents::read(const AssetIndex& disk) {
  if (!root_.empty()) return;
  root_ = disk.root();
  other_files_.insert_range(disk.other_files());
  for (const AssetFile& asset : disk.files()) {
    if (texts_.contains(asset.file) || deleted_.contains(asset.file)) continue;
    auto text = asset.read();
    texts_[asset.file] = text ? std::make_shared<const std::string>(std::move(*text)) : nullptr;
  }
}

std::vector<live::Document> Documents::all() const {
  std::vector<live::Document> documents;
  for (const auto& [file, text] : texts_) {
    if (text != nullptr) documents.push_back({file, *text});
  }
  return documents;
}

Documents Documents::with_only(std::vector<live::Document> others) const {
  Documents changed = *this;
  changed.texts_.clear();
  changed.apply({.documents = std::move(others)});
  return changed;
}

AssetIndex Documents::index() const {
  std::vector<AssetFile> files;
  for (const auto& [file, text] : texts_) {
    if (const std::optional<AssetKind> kind = asset_kind_of(file))
      files.push_back({*kind, "", file, root_ / file, text});
  }
  return {root_, std::move(files), {other_files_.begin(), other_files_.end()}};
}

}  // namespace magnetar::host
