#include "host/plugin/build_record.hpp"

#include <algorithm>
#include <tuple>

#include "core/files.hpp"
#include "core/sha256.hpp"
#include "json/read.hpp"
#include "json/write.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

std::string digest_of(const fs::path& file) {
  return read_bytes(file).transform(sha256).value_or("");
}

}  // namespace

std::optional<BuildRecord> BuildRecord::read(const fs::path& file) {
  Diagnostics ignored;
  const json::Value document =
      json::parse(read_bytes(file).value_or(""), "", ignored).value_or(json::Value());
  const json::Value* setup = document.find("setup");
  const json::Value* arguments = document.find("arguments");
  const json::Value* plugin = document.find("plugin");
  const json::Value* files = document.find("files");
  if (setup == nullptr || arguments == nullptr || plugin == nullptr || files == nullptr)
    return std::nullopt;
  BuildRecord record{setup->text, arguments->text, plugin->text};
  for (const json::Value& entry : files->items) record.files[entry.key] = entry.text;
  return record;
}

void BuildRecord::write(const fs::path& file) const {
  json::Value digests = json::Value::object();
  for (const auto& [name, digest] : files) digests.add(name, json::Value::string(digest));
  json::Value document = json::Value::object();
  document.add("setup", json::Value::string(setup));
  document.add("arguments", json::Value::string(arguments));
  document.add("plugin", json::Value::string(plugin));
  document.add("files", std::move(digests));
  std::ignore = write_atomically(file, json::write_expanded(document, 2));
}

void BuildRecord::note(const fs::path& root, const fs::path& file) {
  files[file.lexically_relative(root)] = digest_of(file);
}

bool BuildRecord::has_same_files(const fs::path& root) const {
  return std::ranges::all_of(
      files, [&](const auto& file) { return digest_of(root / file.first) == file.second; });
}

bool BuildRecord::has_change_dated_before(const fs::path& root, fs::file_time_type time) const {
  return std::ranges::any_of(files, [&](const auto& file) {
    std::error_code missing;
    const bool is_old = fs::last_write_time(root / file.first, missing) <= time;
    return !missing && is_old && digest_of(root / file.first) != file.second;
  });
}

}  // namespace magnetar::host
