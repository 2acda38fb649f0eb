#include "cooking/loader.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "cooking/cache.hpp"
#include "cooking/cook.hpp"
#include "cooking/font_file.hpp"
#include "core/exception_text.hpp"
#include "core/sha256.hpp"
#include "frame/cooked/formats.hpp"
#include "frame/cooked/record.hpp"
#include "frame/placeholders.hpp"
#include "magnetar/profile.hpp"

namespace magnetar::cooking {
namespace {

using Decoded = std::expected<Loaded, std::string>;

Loaded whole(Content content, std::string_view digest) {
  return {std::move(content), Loaded::Quality::whole, std::string(digest)};
}

Decoded decode(const Loader::Job& job, std::string bytes) {
  if (job.kind == Kind::font) {
    return check_font(bytes).transform([&] {
      const std::string digest = sha256(bytes);
      return whole({.font = std::make_shared<const frame::Font>(job.name, std::move(bytes))},
                   digest);
    });
  }
  const std::string_view digest = frame::checksum_in(bytes);
  if (job.kind == Kind::texture) {
    return frame::read_cooked_texture(bytes).transform([&](frame::Texture texture) {
      return whole({.texture = std::make_shared<const frame::Texture>(std::move(texture))}, digest);
    });
  }
  return frame::read_cooked_model(bytes).transform([&](frame::Model model) {
    return whole({.model = std::make_shared<const frame::Model>(std::move(model))}, digest);
  });
}

void conclude(const Loader::Job& job, Decoded decoded, Loader::News& news) {
  if (!decoded) news.notes.push_back({Severity::error, {job.name}, decoded.error()});
  news.loaded = decoded ? std::move(*decoded) : Loaded{placeholder_for(job.kind)};
}

void take_receipt(const Loader::Job& job, const frame::Receipt& receipt, Loaded& loaded) {
  for (const frame::Receipt::Input& input : receipt.inputs)
    loaded.inputs.push_back(job.path.parent_path() / input.path);
  if (std::ranges::contains(receipt.notes, Severity::error, &frame::Receipt::Note::severity))
    loaded.quality = std::min(loaded.quality, Loaded::Quality::flawed);
}

}  // namespace

const char* name_of(Kind kind) {
  return std::array{"model", "texture", "font"}[std::to_underlying(kind)];
}

Content placeholder_for(Kind kind) {
  if (kind == Kind::model) return {.model = frame::placeholder_model()};
  if (kind == Kind::texture) return {.texture = frame::placeholder_texture()};
  return {};
}

Loader::Loader(std::filesystem::path cache_folder, Cooker cooker)
    : cache_folder_(std::move(cache_folder)),
      cooker_(std::move(cooker)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Loader::add(Job job) {
  const std::scoped_lock lock(mutex_);
  to_read_.push_back(std::move(job));
  changed_.notify_all();
}

void Loader::hurry(std::size_t ticket) {
  const std::scoped_lock lock(mutex_);
  urgent_ = ticket;
}

std::vector<Loader::News> Loader::take_news() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !news_.empty(); });
  has_news_ = false;
  return std::exchange(news_, {});
}

void Loader::tell(News news) {
  const std::scoped_lock lock(mutex_);
  news_.push_back(std::move(news));
  has_news_ = true;
  changed_.notify_all();
}

void Loader::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return !to_read_.empty() || !to_import_.empty(); });
    if (stop.stop_requested()) return;
    const bool must_import =
        to_read_.empty() || std::ranges::contains(to_import_, urgent_, &Job::ticket);
    std::deque<Job>& queue = must_import ? to_import_ : to_read_;
    auto next = std::ranges::find(queue, urgent_, &Job::ticket);
    if (next == queue.end()) next = queue.begin();
    Job job = std::move(*next);
    queue.erase(next);
    lock.unlock();

    News news{job.ticket, true};
    if (job.asker.expired()) {
      tell(std::move(news));
      continue;
    }
    try {
      const ProfileScope scope(must_import ? "import" : "load", "assets");
      if (must_import) {
        tell({job.ticket});
        import(job, news, stop);
      } else if (!read(job, news)) {
        lock.lock();
        to_import_.push_back(std::move(job));
        continue;
      }
    } catch (...) {
      conclude(job, std::unexpected("cannot be loaded: " + current_exception_text()), news);
    }
    tell(std::move(news));
  }
}

bool Loader::read(const Job& job, News& news) const {
  if (job.kind == Kind::font || job.path.extension() == cooked_suffix) {
    conclude(job, frame::read_input(job.path).and_then(std::bind_front(decode, job)), news);
    return true;
  }
  std::optional<Import> kept = CacheEntry(job.path, cache_folder_).find();
  if (!kept) return false;
  Decoded decoded = decode(job, std::move(kept->cooked));
  if (!decoded) return false;
  news.loaded = std::move(*decoded);
  take_receipt(job, kept->receipt, news.loaded);
  return true;
}

void Loader::import(const Job& job, News& news, const std::stop_token& stop) const {
  Import import = cooker_.run(job.path, name_of(job.kind), stop);
  news.notes = import.diagnostics(job.name);
  if (import.cooked.empty()) {
    news.loaded = {placeholder_for(job.kind)};
  } else {
    // A cache that cannot be written costs only time.
    std::ignore = CacheEntry(job.path, cache_folder_).store(import);
    conclude(job, decode(job, std::move(import.cooked)), news);
  }
  take_receipt(job, import.receipt, news.loaded);
}

}  // namespace magnetar::cooking
