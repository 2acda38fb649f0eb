#include "assets/loading/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cooking/cook.hpp"
#include "core/expected_wait.hpp"
#include "core/one_line.hpp"
#include "core/spelling.hpp"
#include "engine/game_world.hpp"
#include "engine/shared_context.hpp"

namespace magnetar::assets {
namespace {

namespace fs = std::filesystem;

// An importer finds the files that a model names in any case.
std::string without_case(const fs::path& path) {
  return caseless_spelling(path.lexically_normal().native());
}

void log_line(World& world, std::string_view text) {
  std::string line = as_one_line(text);
  line.pop_back();
  world.log(line);
}

}  // namespace

const Content& Files::find(Kind kind, AssetId asset) {
  const File& file = *file_of(kind, asset);
  take_any_news();
  return file.loaded.content;
}

const Content& Files::await(Kind kind, AssetId asset) {
  const std::shared_ptr<File>& file = file_of(kind, asset);
  if (file->is_done) return file->loaded.content;
  for (const auto& [ticket, loading] : loading_) {
    if (loading.lock() == file) loader_->hurry(ticket);
  }
  const ExpectedWait wait;
  while (!file->is_done) take_news();
  return file->loaded.content;
}

void Files::await_all() {
  const ExpectedWait wait;
  while (!loading_.empty()) take_news();
}

Progress Files::progress() {
  take_any_news();
  return progress_;
}

const std::shared_ptr<Files::File>& Files::file_of(Kind kind, AssetId asset) {
  auto& known = by_name_[std::to_underlying(kind)];
  if (const auto found = known.find(asset); found != known.end()) return found->second.shown;
  const std::shared_ptr<File> file = open(kind, asset, nullptr);
  return (known[asset] = {file, file}).shown;
}

std::shared_ptr<Files::File> Files::open(Kind kind, AssetId asset,
                                         const std::shared_ptr<File>& before) {
  const std::string_view name = asset_name(asset);
  bool is_excused = false;
  const Outcome<MediaIndex::File> found =
      static_cast<const SharedContext&>(context_).media.change([&](const MediaIndex* media) {
        is_excused = media->is_excused(name_of(kind), name);
        return media->require(name_of(kind), name).transform([](auto* file) { return *file; });
      });
  if (found) return load(kind, *found);
  if (before != nullptr && before->path.empty()) return before;
  // Start-up has reported those that the project's own files name.
  if (before != nullptr || !is_excused)
    world_.report_error(Entity::none, found.error().message, found.error().hint);
  return std::make_shared<File>(
      File{.name = std::string(name), .loaded = {placeholder_for(kind)}, .is_done = true});
}

std::shared_ptr<Files::File> Files::load(Kind kind, const MediaIndex::File& source) {
  // A link shares its target's entry only within a folder, since a model's folder is part of it.
  std::error_code ignored;
  fs::path real = fs::canonical(source.path, ignored);
  if (real.empty() || (kind == Kind::model &&
                       !fs::equivalent(real.parent_path(), source.path.parent_path(), ignored))) {
    real = source.path;
  }
  std::weak_ptr<File>& known = by_path_[{kind, std::move(real)}];
  if (std::shared_ptr<File> file = known.lock()) return file;
  if (!loader_) {
    const auto* cooker = context_.option<cooking::Cooker>();
    const fs::path& cache = static_cast<const SharedContext&>(context_).cache_folder;
    loader_.emplace(
        cache.empty() ? cooking::cache_folder_of(context_.project().folder) : cache / "cooked",
        cooker ? *cooker : cooking::Cooker());
  }
  auto file = std::make_shared<File>(source.file, source.path);
  const std::size_t ticket = progress_.total++;
  known = loading_[ticket] = file;
  loader_->add({ticket, kind, source.path, source.file, file});
  return file;
}

void Files::reload(std::span<const std::string> changed) {
  take_any_news();
  std::set<std::string> paths;
  for (const std::string& file : changed)
    paths.insert(without_case(context_.project().folder / file));
  const auto has_changed = [&](const fs::path& path) { return paths.contains(without_case(path)); };
  // What a file rests on is known only once it is done. If that was not hit, the cache has it.
  std::erase_if(by_path_, [&](const auto& entry) {
    const std::shared_ptr<File> file = entry.second.lock();
    return file == nullptr || !file->is_done || has_changed(file->path) ||
           has_changed(entry.first.second) || std::ranges::any_of(file->loaded.inputs, has_changed);
  });

  // Any name may stand for another file now.
  for (const Kind kind : {Kind::model, Kind::texture, Kind::font}) {
    for (auto& [asset, name] : by_name_[std::to_underlying(kind)]) {
      std::shared_ptr<File> file = open(kind, asset, name.newest);
      if (file == name.newest) continue;
      name.newest = std::move(file);
      if (name.shown->is_done) {
        reloading_.emplace(kind, asset);
      } else {
        name.shown = name.newest;
      }
    }
  }
}

std::vector<AssetId> Files::take_reloads() {
  take_any_news();
  std::vector<AssetId> models;
  std::erase_if(reloading_, [&](const Key& key) {
    Name& name = by_name_[std::to_underlying(key.first)].at(key.second);
    if (!name.newest->is_done) return false;
    if (move_to_newest(name) && key.first == Kind::model) models.push_back(key.second);
    return true;
  });
  return models;
}

bool Files::move_to_newest(Name& name) {
  File& newest = *name.newest;
  const Loaded& old = name.shown->loaded;
  const bool is_gone = newest.path.empty();
  const auto announce = [&](std::string_view line) {
    if (!is_gone && !std::exchange(newest.is_announced, true)) log_line(world_, line);
  };
  if (!is_gone && newest.loaded.quality < old.quality) {
    announce(fmt::format("{} is not reloaded, so the old one stays", newest.name));
    return false;
  }
  const bool differs = newest.loaded.digest != old.digest;
  if (differs) announce("reloaded " + newest.name);
  name.shown = name.newest;
  return differs;
}

void Files::take_any_news() {
  if (loader_ && loader_->has_news()) take_news();
}

void Files::take_news() {
  for (Loader::News& news : loader_->take_news()) {
    // Null if a newer version has taken its place.
    const std::shared_ptr<File> file = loading_.at(news.ticket).lock();
    if (!news.is_done) {
      if (file == nullptr) continue;
      progress_.file = file->name;
      log_line(world_, fmt::format("importing {} ({} of {})", file->name, progress_.done + 1,
                                   progress_.total));
      continue;
    }
    loading_.erase(news.ticket);
    ++progress_.done;
    progress_.file.clear();
    if (file == nullptr) continue;
    file->loaded = std::move(news.loaded);
    file->is_done = true;
    for (const Diagnostic& note : news.notes) whole(&world_).report(note);
  }
  shared_->change([&](Progress& shared) { shared = progress_; });
}

}  // namespace magnetar::assets
