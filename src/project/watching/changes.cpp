#include "project/watching/changes.hpp"

#include <tuple>
#include <utility>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "project/watching/role.hpp"

namespace magnetar::watching {
namespace {

bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

Contents::Contents(Target target, std::span<const std::string> files) : target_(std::move(target)) {
  std::ignore = read(files);
}

Changes Contents::read(std::span<const std::string> saved) {
  Changes changes;
  for (const std::string& file : saved) {
    switch (role_of(file, target_)) {
      case Role::none: break;
      case Role::document: read_document(file, changes); break;
      case Role::media:
        changes.media.push_back(file);
        changes.have_media_come_or_gone |= note(file, is_file(target_.root / file) ? "there" : "");
        break;
      case Role::code:
        if (note(file, read_bytes(target_.root / file).transform(sha256).value_or("")))
          changes.code.push_back(file);
    }
  }
  return changes;
}

void Contents::read_document(const std::string& file, Changes& changes) {
  const std::filesystem::path path = target_.root / file;
  if (!is_file(path)) {
    if (note(file, "")) changes.documents.emplace_back(file, std::nullopt);
  } else if (std::expected<std::string, std::string> text = read_text(path)) {
    if (note(file, sha256(*text))) changes.documents.emplace_back(file, std::move(*text));
  } else if (note(file, text.error())) {
    changes.unreadable.error({file}, text.error(),
                             "it must be a readable file of UTF-8 or UTF-16 text");
  }
}

bool Contents::note(const std::string& file, std::string digest) {
  const auto old = digests_.extract(file);
  const bool differs = old.empty() ? !digest.empty() : old.mapped() != digest;
  if (!digest.empty()) digests_.emplace(file, std::move(digest));
  return differs;
}

}  // namespace magnetar::watching
