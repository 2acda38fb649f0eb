#include "live/shared/memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "live/system/failure.hpp"

namespace magnetar::live {
namespace {

constexpr std::size_t whole_size = SharedMemory::heap_start + SharedMemory::heap_size;
constexpr int seals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

static_assert(sizeof(Board) <= SharedMemory::heap_start);

}  // namespace

std::expected<Descriptor, std::string> SharedMemory::create() {
  Descriptor file(::memfd_create("magnetar-live", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file || ::ftruncate(file.number(), whole_size) != 0 ||
      ::fcntl(file.number(), F_ADD_SEALS, seals) != 0) {
    return cannot("make shared memory");
  }
  return file;
}

bool SharedMemory::is_sealed(int file) {
  const int found = ::fcntl(file, F_GET_SEALS);
  return found >= 0 && (found & seals) == seals;
}

std::expected<SharedMemory, std::string> SharedMemory::map(int file) {
  void* start = ::mmap(nullptr, whole_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (start == MAP_FAILED) return cannot("map shared memory");
  // A core dump would fill in every page.
  ::madvise(start, whole_size, MADV_DONTDUMP);
  SharedMemory memory;
  memory.start_.reset(static_cast<char*>(start));
  return memory;
}

void SharedMemory::Unmap::operator()(char* start) const { ::munmap(start, whole_size); }

}  // namespace magnetar::live
