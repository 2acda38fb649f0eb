// An environment has a record of each package in conda-meta/, which lists its files and says where
// it was unpacked. Its notices are there, in info/licenses/, or else among its files. An installed
// engine has a list of its own, beside the notices.

#include "ship/packages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/installation.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "ship/failure.hpp"
#include "ship/licences.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

constexpr const char* list_file = "packages.json";

fs::path records_folder() { return installation().dependencies / "conda-meta"; }

std::string text_of(const json::Value& object, std::string_view key) {
  const json::Value* member = object.find(key);
  return member != nullptr && member->kind == json::Kind::string ? member->text : "";
}

json::Value parse_or_null(std::string_view text) {
  Diagnostics ignored;
  return json::parse(text, "", ignored).value_or(json::Value());
}

fs::path info_of(const json::Value& record) {
  return fs::path(text_of(record, "extracted_package_dir")) / "info";
}

json::Value about(const json::Value& record) {
  return parse_or_null(read_bytes(info_of(record) / "about.json").value_or(""));
}

std::string recipe_of(const json::Value& record) {
  const json::Value all = about(record);
  const json::Value* extra = all.find("extra");
  return extra == nullptr ? "" : text_of(*extra, "remote_url");
}

void add_notices(Package& package, const fs::path& folder) {
  std::error_code none_is_found;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder, none_is_found)) {
    if (file.is_regular_file()) package.notices[file.path().lexically_relative(folder)] = file;
  }
}

std::span<const json::Value> files_of(const json::Value& record) {
  const json::Value* files = record.find("files");
  return files != nullptr ? files->items : std::span<const json::Value>();
}

void add_notices_of(const json::Value& record, Package& package) {
  for (const json::Value& file : files_of(record)) {
    if (file.text.starts_with("share/licenses/"))
      package.notices[fs::path(file.text).filename()] = installation().dependencies / file.text;
  }
  add_notices(package, info_of(record) / "licenses");
  package.source = text_of(about(record), "home");
}

// One recipe may split a release into several packages, of which only some have the notices.
void add_notices_of_siblings(const json::Value& record, Package& package) {
  const std::string recipe = recipe_of(record);
  const std::string version = fmt::format("-{}-", package.version);
  for (const fs::path& file : fs::directory_iterator(records_folder())) {
    if (recipe.empty() || !package.notices.empty()) return;
    if (!file.filename().native().contains(version)) continue;
    const json::Value other = parse_or_null(read_bytes(file).value_or(""));
    if (text_of(other, "license") == package.licence && recipe_of(other) == recipe)
      add_notices_of(other, package);
  }
}

Package read_package(const json::Value& record, std::span<const std::string> wanted) {
  Package package{text_of(record, "name"), text_of(record, "version"), text_of(record, "license"),
                  text_of(record, "home")};
  for (const json::Value& file : files_of(record)) {
    if (std::ranges::contains(wanted, file.text)) package.files.push_back(file.text);
  }
  return package;
}

// Only the records that are needed are parsed, since some are large.
std::vector<Package> from_environment(std::span<const std::string> files) {
  std::vector<Package> packages;
  std::error_code none_is_found;
  for (const fs::path& path : fs::directory_iterator(records_folder(), none_is_found)) {
    const std::string text = path.extension() == ".json" ? read_bytes(path).value_or("") : "";
    const auto is_named = [&](const std::string& file) { return text.contains('"' + file + '"'); };
    if (std::ranges::none_of(files, is_named)) continue;
    const json::Value record = parse_or_null(text);
    Package& package = packages.emplace_back(read_package(record, files));
    add_notices_of(record, package);
    add_notices_of_siblings(record, package);
  }
  return packages;
}

std::vector<Package> from_list(std::span<const std::string> files) {
  const fs::path folder = installation().root / licences_folder;
  std::vector<Package> packages;
  for (const json::Value& record : parse_or_null(read_file(folder / list_file)).items) {
    Package& package = packages.emplace_back(read_package(record, files));
    add_notices(package, folder / package.name);
  }
  return packages;
}

}  // namespace

std::vector<Package> packages_holding(std::span<const std::string> files) {
  std::vector<Package> packages =
      installation().is_package ? from_list(files) : from_environment(files);
  std::erase_if(packages, [](const Package& package) { return package.files.empty(); });
  std::ranges::sort(packages, {}, &Package::name);
  return packages;
}

void write_package_list(const fs::path& folder, std::span<const Package> packages) {
  json::Value list = json::Value::array();
  for (const Package& package : packages) {
    json::Value files = json::Value::array();
    for (const std::string& file : package.files) files.push(json::Value::string(file));
    json::Value record = json::Value::object();
    record.add("name", json::Value::string(package.name));
    record.add("version", json::Value::string(package.version));
    record.add("license", json::Value::string(package.licence));
    record.add("home", json::Value::string(package.source));
    record.add("files", std::move(files));
    list.push(std::move(record));
  }
  write_file(folder / list_file, json::write_expanded(list, 1));
}

}  // namespace magnetar::ship
