#pragma once

namespace magnetar::editor {

class Levels {};

}  // namespace magnetar::editor
