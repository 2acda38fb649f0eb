#include "authoring/refactor/project_sources.hpp"

#include <algorithm>
#include <set>

#include "authoring/files/relocation.hpp"
#include "authoring/settings/toml_text.hpp"
#include "core/ascii.hpp"
#include "core/files.hpp"
#include "json/read.hpp"
#include "project/watching/role.hpp"

namespace magnetar::authoring {
namespace {

void parse(SourceFile& source) {
  if (!source.kind) {
    auto settings = read_toml(source.text);
    if (settings) return void(source.root = std::move(settings->root));
    source.fault = std::move(settings.error());
    source.fault->location.file = source.file;
    return;
  }
  Diagnostics found;
  source.root = json::parse(source.text, source.file, found);
  if (source.root &&
      !json::check_format(*source.root, name_of(*source.kind), 1, source.file, found))
    source.root.reset();
  if (const Json* conflicts = source.root ? source.root->find("conflicts") : nullptr)
    found.error({source.file, conflicts->position}, "it has the conflicts of an unsettled merge");
  if (found.has_errors())
    source.fault = *std::ranges::find(found.all(), Severity::error, &Diagnostic::severity);
}

}  // namespace

std::string family_of(const std::string& file, const Vocabulary& vocabulary) {
  if (const std::optional<AssetKind> kind = asset_kind_of(file)) {
    if (std::ranges::contains(class_kinds, *kind)) return "class";
    return std::ranges::contains(value_kinds, *kind) ? "type" : std::string(name_of(*kind));
  }
  const std::string ending = ascii::lower_case(ending_of(file));
  for (const TypeEntry& type : vocabulary.types()) {
    for (const std::string& known : type.files) {
      if (ascii::lower_case(ending_of(known)) == ending)
        return TypeName(type.name).arguments[0].head;
    }
  }
  return {};
}

std::vector<SourceFile> read_sources(const ProjectView& view) {
  const AssetIndex index(view.target.root, view.target.has_subfolders());
  std::set<std::string> files;
  for (const std::string& file : index.other_files()) {
    if (watching::role_of(file, {.has_settings = true}) != watching::Role::none) files.insert(file);
  }
  for (const AssetFile& asset : index.files()) files.insert(asset.file);
  NameMap<const std::string*> unsaved;
  for (const auto& [file, text] : view.unsaved) {
    if (text && !file.starts_with('/')) unsaved[*files.insert(file).first] = &*text;
  }

  std::vector<SourceFile> sources;
  sources.reserve(files.size());
  NameMap<std::string> families;
  for (const std::string& file : files) {
    const auto [family, is_new] = families.try_emplace(ending_of(file));
    if (is_new) family->second = family_of(file, *view.vocabulary);
    SourceFile& source = sources.emplace_back(file, asset_kind_of(file), family->second);
    if (!source.kind && file != settings_file) continue;
    const std::string* held = find_or_null(unsaved, file);
    auto text = held != nullptr ? *held : read_text(view.target.root / file);
    if (!text) {
      source.fault = Diagnostic{.location = {file}, .message = "it " + text.error()};
      continue;
    }
    source.text = std::move(*text);
    parse(source);
  }
  return sources;
}

}  // namespace magnetar::authoring
