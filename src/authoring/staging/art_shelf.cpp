#include "authoring/staging/art_shelf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "authoring/files/relocation.hpp"
#include "core/spelling.hpp"
#include "frame/placeholders.hpp"

namespace magnetar::authoring {
namespace {

const TypeEntry& media_of(const Vocabulary& vocabulary, std::string_view kind) {
  static const TypeEntry none;
  const TypeEntry* entry = vocabulary.value_type(fmt::format("asset<{}>", kind));
  return entry != nullptr ? *entry : none;
}

}  // namespace

std::string media_name_of(const Vocabulary& vocabulary, std::string_view kind,
                          std::string_view file) {
  const TypeEntry& media = media_of(vocabulary, kind);
  for (const auto& [name, known] : std::views::zip(media.values, media.files)) {
    if (known == file) return name;
  }
  return "";
}

const ArtShelf::Item* ArtShelf::find(cooking::Kind kind, const std::string& name) {
  const TypeEntry& media = media_of(*vocabulary_, name_of(kind));
  const std::string plain = plain_spelling(name);
  const bool may_be_path = plain.find_first_of("/.") != std::string::npos;
  for (const auto& [known, file] : std::views::zip(media.values, media.files)) {
    if (plain != known && !(may_be_path && std::ranges::contains(spellings_of(file), plain)))
      continue;
    const auto [item, is_new] = items_.try_emplace(file, kind);
    if (is_new) load(file);
    return &item->second;
  }
  return nullptr;
}

void ArtShelf::load(const std::string& file) {
  if (!loader_) loader_.emplace(project_.cache_folder() / "cooked", cooking::Cooker());
  loading_[tickets_] = file;
  loader_->add({tickets_++, items_.at(file).kind, project_.root / file, file, asker_});
}

std::shared_ptr<const Figure> ArtShelf::model(const std::string& name) {
  static const auto missing = std::make_shared<const Figure>(frame::placeholder_model());
  const Item* item = find(cooking::Kind::model, name);
  return item != nullptr ? item->figure : missing;
}

std::shared_ptr<const frame::Texture> ArtShelf::texture(const std::string& name) {
  const Item* item = find(cooking::Kind::texture, name);
  return item != nullptr ? item->texture : frame::placeholder_texture();
}

void ArtShelf::reload(std::span<const std::string> files) {
  for (const auto& [file, item] : items_) {
    const auto is_among_them = [&](const std::string& changed) {
      return changed == file ||
             std::ranges::contains(item.inputs, (project_.root / changed).lexically_normal(),
                                   &std::filesystem::path::lexically_normal);
    };
    if (std::ranges::any_of(files, is_among_them)) load(file);
  }
}

std::optional<std::vector<Diagnostic>> ArtShelf::poll() {
  if (!loader_ || !loader_->has_news()) return std::nullopt;
  std::vector<Diagnostic> notes;
  for (cooking::Loader::News& news : loader_->take_news()) {
    if (!news.is_done) continue;
    Item& item = items_.at(loading_.extract(news.ticket).mapped());
    const cooking::Content& content = news.loaded.content;
    if (content.model != nullptr) item.figure = std::make_shared<const Figure>(content.model);
    item.texture = content.texture;
    item.inputs = std::move(news.loaded.inputs);
    notes.append_range(news.notes);
  }
  return notes;
}

}  // namespace magnetar::authoring
