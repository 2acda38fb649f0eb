#include "authoring/documents/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <ranges>

#include "authoring/json_edits.hpp"
#include "core/files.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::authoring {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_suffix = ".journal";
constexpr std::string_view journal_format = "journal/1";

std::expected<void, std::string> write_record(const Descriptor& file, const Json& record) {
  if (file.write_all(json::write_line(record) + '\n')) return {};
  return std::unexpected(std::strerror(errno));
}

std::optional<Step> step_in(const Json& record) {
  const Json* pieces = record.find("delta");
  if (pieces == nullptr) return std::nullopt;
  Step step{std::string(text_at(record, "label"))};
  for (const Json& piece : pieces->items) {
    if (piece.items.size() != 3) return std::nullopt;
    const auto size = [&](int i) {
      return static_cast<std::size_t>(piece.items[i].to_integer().value_or(-1));
    };
    step.delta.pieces.push_back({size(0), size(1), piece.items[2].text});
  }
  return step;
}

std::optional<Journal::Orphan> adopt(const fs::path& path) {
  Descriptor lock(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!lock || ::flock(lock.number(), LOCK_EX | LOCK_NB) != 0) return std::nullopt;
  Journal::Orphan orphan{.path = path, .lock = std::move(lock)};
  const std::string bytes = read_bytes(path).value_or("");
  for (const auto line : bytes | std::views::split('\n')) {
    const std::optional<Json> record = parse_json(std::string_view(line));
    if (!record) break;
    if (orphan.file.empty()) {
      if (text_at(*record, "format") != journal_format) break;
      orphan.file = text_at(*record, "file");
      if (const Json* saved = record->find("saved")) orphan.saved = saved->text;
    } else if (std::optional<Step> step = step_in(*record)) {
      orphan.steps.push_back(std::move(*step));
    } else {
      break;
    }
  }
  if (orphan.file.empty()) return std::nullopt;
  return orphan;
}

}  // namespace

std::expected<Journal, std::string> Journal::begin(const fs::path& folder, const std::string& file,
                                                   const std::optional<std::string>& saved) {
  std::error_code error;
  if (fs::create_directories(folder, error); error) return std::unexpected(error.message());
  std::string name = (folder / "XXXXXX").string().append(journal_suffix);
  Descriptor made(::mkostemps(name.data(), journal_suffix.size(), O_CLOEXEC));
  if (!made || ::flock(made.number(), LOCK_EX) != 0) return std::unexpected(std::strerror(errno));
  Json head = Json::object();
  head.add("format", Json::string(journal_format));
  head.add("file", Json::string(file));
  if (saved) head.add("saved", Json::string(*saved));
  Journal journal(name, std::move(made));
  if (auto written = write_record(journal.file_, head); !written) {
    journal.erase();
    return std::unexpected(std::move(written.error()));
  }
  return journal;
}

std::expected<void, std::string> Journal::append(const Step& step) {
  Json pieces = Json::array();
  for (const Delta::Piece& piece : step.delta.pieces) {
    pieces.push(list_of({Json::integer(static_cast<std::int64_t>(piece.start)),
                         Json::integer(static_cast<std::int64_t>(piece.length)),
                         Json::string(piece.added)}));
  }
  return write_record(file_, object_of({{"label", Json::string(step.label)}, {"delta", pieces}}));
}

void Journal::erase() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

std::vector<Journal::Orphan> Journal::orphans_in(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().extension() == journal_suffix)
      found.emplace_back(entry->last_write_time(ignored), entry->path());
  }
  std::ranges::sort(found);
  std::vector<Orphan> orphans;
  for (const auto& [time, path] : found) {
    if (std::optional<Orphan> orphan = adopt(path)) orphans.push_back(std::move(*orphan));
  }
  return orphans;
}

}  // namespace magnetar::authoring
