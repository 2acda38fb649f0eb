#pragma once

// Chrome's trace format, which is how captures are kept and how a game reports its time.

#include <filesystem>
#include <string_view>

#include "editor/profiler/capture.hpp"
#include "reflect/problem.hpp"

namespace magnetar::editor {

// What comes before a fault has been added. Times go onto the steady clock, if the trace says where
// it began on that.
Outcome<void> read_trace(std::string_view text, CaptureBuilder& into);
// A damaged file gives as much as can be read, with a note.
Outcome<Capture> read_capture(const std::filesystem::path& file);

Outcome<void> write_capture(const Capture& capture, const std::filesystem::path& file);

}  // namespace magnetar::editor
