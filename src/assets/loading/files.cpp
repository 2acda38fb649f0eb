#include "assets/loading/files.hpp"

#include <fmt/format.h>

#include <utility>

#include "assets/cooking/cook.hpp"
#include "core/one_line.hpp"
#include "engine/game_world.hpp"
#include "engine/shared_context.hpp"

namespace magnetar::assets {

const Content& Files::find(Kind kind, AssetId asset) {
  const File& file = files_[ticket_of(kind, asset)];
  take_any_news();
  return file.content;
}

const Content& Files::await(Kind kind, AssetId asset) {
  const std::size_t ticket = ticket_of(kind, asset);
  const File& file = files_[ticket];
  if (!file.is_done) loader_->hurry(ticket);
  while (!file.is_done) take_news();
  return file.content;
}

void Files::await_all() {
  while (progress_.done < progress_.total) take_news();
}

Progress Files::progress() {
  take_any_news();
  return progress_;
}

std::size_t Files::ticket_of(Kind kind, AssetId asset) {
  auto& known = by_name_[std::to_underlying(kind)];
  if (const auto found = known.find(asset); found != known.end()) return found->second;
  return known[asset] = open(kind, asset);
}

std::size_t Files::open(Kind kind, AssetId asset) {
  const MediaIndex& media = *static_cast<const SharedContext&>(context_).media;
  const std::string_view name = asset_name(asset);
  const Outcome<const MediaIndex::File*> found = media.require(name_of(kind), name);
  if (!found) {
    // Start-up has reported those that the project's own files name.
    if (!media.is_excused(name_of(kind), name)) {
      world_.report_error(Entity::none, found.error().message, found.error().hint);
    }
    files_.push_back({std::string(name), placeholder_for(kind), true});
    return files_.size() - 1;
  }

  const MediaIndex::File& file = **found;
  // A link shares its target's entry only within a folder, since a model's folder is part of it.
  std::error_code ignored;
  std::filesystem::path real = std::filesystem::canonical(file.path, ignored);
  if (real.empty() ||
      (kind == Kind::model &&
       !std::filesystem::equivalent(real.parent_path(), file.path.parent_path(), ignored))) {
    real = file.path;
  }
  const auto [entry, is_new] = by_path_.try_emplace({kind, std::move(real)}, files_.size());
  if (!is_new) return entry->second;
  if (!loader_) {
    const auto* cooker = context_.option<Cooker>();
    loader_.emplace(cache_folder_of(context_.project().folder), cooker ? *cooker : Cooker());
  }
  files_.push_back({file.file});
  ++progress_.total;
  loader_->add({entry->second, kind, file.path, file.file});
  return entry->second;
}

void Files::take_any_news() {
  if (loader_ && loader_->has_news()) take_news();
}

void Files::take_news() {
  for (Loader::News& news : loader_->take_news()) {
    File& file = files_[news.ticket];
    if (!news.is_done) {
      progress_.file = file.name;
      std::string line = as_one_line(
          fmt::format("importing {} ({} of {})", file.name, progress_.done + 1, progress_.total));
      line.pop_back();
      world_.log(line);
      continue;
    }
    file.content = std::move(news.content);
    file.is_done = true;
    ++progress_.done;
    progress_.file.clear();
    for (const Diagnostic& note : news.notes) whole(&world_).report(note);
  }
  shared_->change([&](Progress& shared) { shared = progress_; });
}

}  // namespace magnetar::assets
