#include "editor/pages/standing.hpp"

#include "editor/basics/text.hpp"
#include "editor/widgets/banner.hpp"
#include "editor/workspace/workspace.hpp"

namespace magnetar::editor {

bool tell_standing(Banner& banner, Workspace& workspace, const std::string& file) {
  using enum Banner::Tone;
  const Document& now = *workspace.find(file);
  const auto act = [&](void (Document::*settle)()) {
    return [&workspace, file, settle] { workspace.change(file, settle); };
  };
  if (!now.disk_fault().empty()) {
    banner.tell(alarm, qt("This file has changed on disk, and now " + now.disk_fault() + "."),
                {{"Keep This Version", act(&Document::keep_own)}});
  } else if (now.is_in_conflict()) {
    banner.tell(alarm,
                "This file has changed on disk, and has unsaved edits here. If you load it, Undo "
                "brings your edits back.",
                {{"Load from Disk", act(&Document::take_disks)},
                 {"Keep My Edits", act(&Document::keep_own)}});
  } else if (!now.journal_fault().empty()) {
    banner.tell(alarm, qt("Save often: unsaved edits would not survive a crash, since the "
                          "journal cannot be written: " +
                          now.journal_fault()));
  } else if (!now.fault().empty() && now.is_on_disk()) {
    banner.tell(alarm, qt(now.fault()).replace("\n  ", "\n"));
  } else if (!now.is_on_disk()) {
    banner.tell(notice, "This file is no longer on disk. Saving it brings it back.");
  } else {
    return false;
  }
  return true;
}

}  // namespace magnetar::editor
