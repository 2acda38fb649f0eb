#pragma once

#include <cstddef>

namespace magnetar::compiler {

// Bounds the work on one class. A data node is compiled for each node that reads it, and a chain
// for each event that reaches it, so a graph of modest size can ask for far more.
class OperationCount {
 public:
  static constexpr std::size_t most = 2'000'000;
  // Ends the compiling of the class.
  struct TooMany {};

  void add(std::size_t more) { check(count_ += more); }
  static void check(std::size_t count) {
    if (count > most) throw TooMany();
  }

 private:
  std::size_t count_ = 0;
};

}  // namespace magnetar::compiler
