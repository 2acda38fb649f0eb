#include "loans.hpp"

#include <algorithm>
#include <cstring>

namespace magnetar::python {

std::shared_ptr<void> Loans::lend(Pool& pool) {
  auto loan = std::ranges::find(loans_, &pool, &Loan::pool);
  if (loan == loans_.end()) loan = loans_.insert(loan, {&pool});
  std::shared_ptr<void> borrower = loan->borrower.lock();
  if (borrower != nullptr && loan->version == pool.version) return borrower;
  mark_changes(*loan);
  loan->borrower = borrower = std::make_shared<bool>();
  loan->version = pool.version;
  look_again(*loan);
  return borrower;
}

// Between ticks instances only come, so those that were seen are where they were.
void Loans::mark_changes(const Loan& loan) {
  const Pool& pool = *loan.pool;
  const std::size_t count = std::min(pool.count, loan.seen.size() / pool.stride);
  for (std::size_t i = 0; i < count; ++i) {
    if (std::memcmp(pool.at(i), &loan.seen[i * pool.stride], pool.stride) != 0)
      pool.mark_changed(i);
  }
}

// Until its version changes, a pool that was lent lies in one block.
void Loans::look_again(Loan& loan) {
  const auto* first = static_cast<const std::byte*>(loan.pool->at(0));
  loan.seen.assign(first, first + loan.pool->count * loan.pool->stride);
}

void Loans::mark_changes() {
  for (const Loan& loan : loans_) mark_changes(loan);
}

void Loans::look_again() {
  std::erase_if(loans_, [](const Loan& loan) {
    return loan.borrower.expired() || loan.version != loan.pool->version;
  });
  for (Loan& loan : loans_) look_again(loan);
}

}  // namespace magnetar::python
