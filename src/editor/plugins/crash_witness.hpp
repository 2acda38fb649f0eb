#pragma once

#include <filesystem>

namespace magnetar::editor {

// Leaves a file behind if the process crashes through a plugin's fault: while the plugin is being
// loaded, or with its code on the stack that crashed. A signal from outside is no evidence.
// Make one just before loading a library, on the UI thread.
class CrashWitness {
 public:
  explicit CrashWitness(const std::filesystem::path& record);
  CrashWitness(const CrashWitness&) = delete;
  CrashWitness& operator=(const CrashWitness&) = delete;
  // The loading is over.
  ~CrashWitness();

  // The library that holds this address is watched for as long as the process lives.
  void watch_library_at(const void* address);

  struct Suspect;

 private:
  Suspect* suspect_;
};

}  // namespace magnetar::editor
