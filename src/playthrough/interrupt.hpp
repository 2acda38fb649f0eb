#pragma once

namespace magnetar::playthrough {

// From now on the first Ctrl-C, or request to end, is only noted. A second ends the process.
void finish_on_interrupt();
bool was_interrupted();

}  // namespace magnetar::playthrough
