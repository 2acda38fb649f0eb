#include "core/reserved_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cerrno>
#include <system_error>

namespace magnetar {

std::expected<ReservedMemory, std::string> ReservedMemory::reserve(std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    return std::unexpected(fmt::format("cannot reserve {} bytes of memory: {}", size,
                                       std::generic_category().message(errno)));
  }
  ReservedMemory reserved;
  reserved.memory_ = {static_cast<std::byte*>(memory), Release{size}};
  return reserved;
}

void ReservedMemory::Release::operator()(std::byte* memory) const { munmap(memory, size); }

}  // namespace magnetar
