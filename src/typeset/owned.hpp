#pragma once

#include <memory>

namespace magnetar::typeset {

// An object of a C library, and the function that frees it.
template <class T, auto Free>
struct Freeing {
  void operator()(T* object) const { Free(object); }
};

template <class T, auto Free>
using Owned = std::unique_ptr<T, Freeing<T, Free>>;

}  // namespace magnetar::typeset
