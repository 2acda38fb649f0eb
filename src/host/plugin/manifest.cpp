#include "host/plugin/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "core/files.hpp"
#include "host/plugin/inner_path.hpp"
#include "json/read.hpp"

namespace magnetar::host {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t digest_length = 64;
constexpr const char* build_again = "build the plugin again, which writes this file";

class ManifestReader {
 public:
  ManifestReader(fs::path folder, const fs::path& label, Diagnostics& diagnostics)
      : folder_(std::move(folder)),
        label_(label),
        file_(label / plugin_manifest_file),
        diagnostics_(diagnostics) {}

  std::optional<PluginManifest> read() {
    const std::size_t errors = diagnostics_.error_count();
    const auto text = read_text(folder_ / plugin_manifest_file);
    if (!text) {
      diagnostics_.error({file_}, "the plugin's manifest " + text.error(), build_again);
      return std::nullopt;
    }
    const std::optional<json::Value> document = json::parse(*text, file_, diagnostics_);
    if (!document || !json::check_format(*document, "plugin", 1, file_, diagnostics_))
      return std::nullopt;
    // A game never loads the editor's library.
    json::warn_of_unknown_keys(
        *document, {"format", "name", "version", "needs", "headers", "library", "editor_library"},
        {file_}, diagnostics_);

    if (const json::Value* name = text_in(*document, "name"); name != nullptr && is_name(*name)) {
      manifest_.name = name->text;
      manifest_.name_at = {file_, name->position};
    }
    text_in(*document, "version");
    if (const json::Value* needs = document->find("needs")) read_needs(*needs);
    manifest_.headers = folder_ / path_in(*document, "headers");
    if (const json::Value* library =
            member_of(*document, "library", json::Kind::object, "an object"))
      read_library(*library);
    if (diagnostics_.error_count() != errors) return std::nullopt;
    return std::move(manifest_);
  }

 private:
  void refuse(const json::Value& at, std::string message, std::string hint = build_again) {
    diagnostics_.error({file_, at.position}, std::move(message), std::move(hint));
  }

  const json::Value* member_of(const json::Value& object, std::string_view key, json::Kind kind,
                               std::string_view noun) {
    const json::Value* member = object.find(key);
    if (member == nullptr) {
      refuse(object, fmt::format(R"("{}" is missing)", key));
    } else if (member->kind != kind) {
      refuse(*member, fmt::format(R"("{}" must be {}, not {})", key, noun, member->describe()));
      return nullptr;
    }
    return member;
  }

  const json::Value* text_in(const json::Value& object, std::string_view key) {
    return member_of(object, key, json::Kind::string, "text");
  }

  fs::path path_in(const json::Value& object, std::string_view key) {
    const json::Value* member = text_in(object, key);
    if (member == nullptr) return {};
    if (!is_path_within(member->text))
      refuse(*member, fmt::format(R"("{}" must be a path within the plugin's folder)", key));
    return fs::path(member->text).lexically_normal();
  }

  bool is_name(const json::Value& name) {
    const Outcome<void> sound = check_plugin_name(name.text);
    if (!sound) refuse(name, sound.error().message, sound.error().hint);
    return sound.has_value();
  }

  void read_needs(const json::Value& list) {
    const auto is_text = [](const json::Value& item) { return item.kind == json::Kind::string; };
    if (list.kind != json::Kind::array || !std::ranges::all_of(list.items, is_text))
      return refuse(list, R"("needs" must list names)", R"(write it like: "needs": ["weather"])");
    for (const json::Value& need : list.items) {
      if (is_name(need)) manifest_.needs.push_back({need.text, {file_, need.position}});
    }
  }

  void read_library(const json::Value& library) {
    json::warn_of_unknown_keys(library, {"file", "sha256"}, {file_}, diagnostics_);
    const fs::path file = path_in(library, "file");
    manifest_.library = folder_ / file;
    manifest_.library_label = label_ / file;
    const json::Value* digest = text_in(library, "sha256");
    if (digest == nullptr) return;
    manifest_.sha256 = ascii::lower_case(digest->text);
    if (manifest_.sha256.size() != digest_length ||
        manifest_.sha256.find_first_not_of("0123456789abcdef") != std::string::npos) {
      refuse(*digest, fmt::format(R"("sha256" must be {} hexadecimal digits)", digest_length));
    }
  }

  fs::path folder_;
  fs::path label_;
  std::string file_;
  Diagnostics& diagnostics_;
  PluginManifest manifest_;
};

}  // namespace

Outcome<void> check_plugin_name(std::string_view name) {
  const auto is_allowed = [](char letter) {
    return ascii::is_alphanumeric(letter) || letter == '_' || letter == '-';
  };
  if (!name.empty() && std::ranges::all_of(name, is_allowed)) return {};
  return problem(fmt::format("'{}' cannot be a plugin's name", name),
                 "it is that of a folder in plugins/, made of letters, digits, _ and -");
}

std::optional<PluginManifest> read_plugin_manifest(const fs::path& folder, const fs::path& label,
                                                   Diagnostics& diagnostics) {
  return ManifestReader(folder, label, diagnostics).read();
}

}  // namespace magnetar::host
