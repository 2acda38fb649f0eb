#include "editor/plugins/editor_library.hpp"

#include <QtGlobal>

#include "core/files.hpp"
#include "core/sealed_library.hpp"
#include "magnetar/detail/editor_abi.hpp"

namespace magnetar::editor {

Outcome<EditorEntryPoint*> load_editor_library(const live::EditorLibrary& library) {
  using enum SealedLibrary::Refusal::Reason;
  static auto& loaded = *new std::vector<SealedLibrary::Shared>;

  const auto bytes = read_bytes(library.file);
  if (!bytes)
    return problem("its editor library " + bytes.error(), "copy the plugin's whole folder");
  const auto code = SealedLibrary::load(
      *bytes, library.sha256,
      {MAGNETAR_EDITOR_ABI_SECTION, detail::editor_abi(MAGNETAR_DIGEST_OF_HEADERS, QT_VERSION)});
  if (!code) {
    return problem(code.error().message,
                   code.error().reason == symbol
                       ? "an editor library can call only Qt and its own EDITOR_SOURCES"
                       : "build the plugin again for this engine");
  }
  void* entry_point = loaded.emplace_back(*code)->find("magnetar_editor_plugin");
  if (entry_point == nullptr)
    return problem("it has no entry point", "write one with MAGNETAR_EDITOR_PLUGIN");
  return reinterpret_cast<EditorEntryPoint*>(entry_point);
}

}  // namespace magnetar::editor
