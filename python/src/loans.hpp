#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/pool.hpp"

namespace magnetar::python {

// The watched pools that NumPy can write to. No one tells of such a write, so it is found by
// comparing with a copy. Marking them all would let the mere holding of an array wake every body.
class Loans {
 public:
  // Lasts while the result does, or until the pool's instances come or go.
  std::shared_ptr<void> lend(Pool& pool);
  // Call these before and after whatever syncs, or moves instances.
  void mark_changes();
  void look_again();

 private:
  struct Loan {
    Pool* pool;
    std::uint64_t version;
    std::weak_ptr<void> borrower;
    std::vector<std::byte> seen;
  };

  static void mark_changes(const Loan& loan);
  static void look_again(Loan& loan);

  std::vector<Loan> loans_;
};

}  // namespace magnetar::python
