#pragma once

#include <span>
#include <string>

#include "host/setup.hpp"
#include "live/analysis.hpp"

namespace magnetar::host {

// Compiles a project as the editor holds it, and runs nothing. The settings and C++ are those that
// it was made with; all else is read anew each time.
class Analyser {
 public:
  // Builds and loads the project's C++, if it is trusted. The libraries must outlive it.
  Analyser(Target target, std::span<const Library> libraries);

  live::Analysis answer(const live::Inquiry& inquiry);
  [[nodiscard]] bool withholds_anything() const { return !setup_.settings.withheld.empty(); }
  [[nodiscard]] bool may_build_for_editor() const;
  // Has the answers name them from now on.
  void find_editor_libraries();

 private:
  std::span<const Library> libraries_;
  Diagnostics setup_diagnostics_;
  Setup setup_;
  std::vector<live::EditorLibrary> editor_libraries_;
  Diagnostics editor_diagnostics_;  // which hold nothing else up
  std::string last_lexicon_;        // encoded
};

// Answers the inquiries on standard input, each after its 32-bit length, until that ends. Gives
// false if something else came.
bool answer_inquiries(const Target& target, std::span<const Library> libraries);

}  // namespace magnetar::host
