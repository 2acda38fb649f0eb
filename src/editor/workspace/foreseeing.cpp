#include "editor/workspace/foreseeing.hpp"

#include <fstream>

#include "core/files.hpp"
#include "core/text_encoding.hpp"
#include "editor/workspace/workspace.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

// A model may be huge, and names its files near its start.
constexpr std::size_t most_read = 1 << 20;

std::string start_of(const std::filesystem::path& path) {
  std::string bytes(most_read, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), most_read);
  bytes.resize(file.gcount());
  return decode_text(bytes).value_or(bytes);
}

}  // namespace

Foresight foresight_of(const Workspace& workspace) {
  std::vector<std::string> from_cpp;
  for (const TypeEntry& type : workspace.vocabulary()->types()) {
    const AssetKind kind =
        type.kind <= TypeEntry::Kind::alias ? AssetKind::structure : AssetKind::blueprint;
    if (type.file.empty()) from_cpp.push_back(type.name + std::string(suffix_of(kind)));
  }
  for (const AuthoredText& prefab : workspace.vocabulary()->cpp_prefabs())
    from_cpp.push_back(prefab.file + std::string(suffix_of(AssetKind::prefab)));
  return {workspace.files(),
          [&workspace](const std::string& file) {
            if (const Document* open = workspace.find(file)) return open->text();
            return asset_kind_of(file) ? read_text(workspace.target().root / file).value_or("")
                                       : start_of(workspace.target().root / file);
          },
          from_cpp};
}

}  // namespace magnetar::editor
