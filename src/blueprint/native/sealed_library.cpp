#include "blueprint/native/sealed_library.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>

#include "core/sha256.hpp"

namespace magnetar::native {
namespace {

std::unexpected<std::string> system_failure(std::string_view doing) {
  return std::unexpected(
      fmt::format("cannot {}: {}", doing, std::generic_category().message(errno)));
}

template <class T>
std::optional<T> read_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) return std::nullopt;
  T value;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof(T), offset);
  return value;
}

std::optional<std::uint64_t> abi_of(std::string_view elf) {
  const auto header = read_at<Elf64_Ehdr>(elf, 0);
  if (!header || !elf.starts_with(ELFMAG) || header->e_machine != EM_X86_64) return std::nullopt;
  const auto section = [&](std::size_t index) {
    return read_at<Elf64_Shdr>(elf, header->e_shoff + index * sizeof(Elf64_Shdr));
  };
  constexpr std::string_view wanted(MAGNETAR_ABI_SECTION, sizeof MAGNETAR_ABI_SECTION);
  const auto names = section(header->e_shstrndx);
  for (std::size_t i = 0; names && i < header->e_shnum; ++i) {
    const auto entry = section(i);
    if (!entry) break;
    const std::size_t name = names->sh_offset + entry->sh_name;
    if (name < elf.size() && elf.substr(name).starts_with(wanted)) {
      return read_at<std::uint64_t>(elf, entry->sh_offset);
    }
  }
  return std::nullopt;
}

std::expected<void, std::string> check(std::string_view sealed, std::string_view digest) {
  if (sha256(sealed) != digest)
    return std::unexpected("its SHA-256 is not the one recorded for it");
  const std::optional<std::uint64_t> abi = abi_of(sealed);
  if (!abi) return std::unexpected("it is not a library of blueprints");
  if (*abi != detail::native_abi) {
    return std::unexpected(fmt::format("it was built for ABI {:x}, but this program has ABI {:x}",
                                       *abi, detail::native_abi));
  }
  return {};
}

}  // namespace

std::string SealedLibrary::path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

std::expected<void, std::string> SealedLibrary::seal(std::string_view bytes,
                                                     std::string_view digest) {
  if (bytes.empty()) return std::unexpected("it is empty");
  descriptor_ = memfd_create("magnetar-blueprints", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (descriptor_ < 0) return system_failure("make a memory file");
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) return system_failure("fill a memory file");
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
  if (fcntl(descriptor_, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) !=
      0) {
    return system_failure("seal a memory file");
  }
  const auto size = static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END));
  void* sealed = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (sealed == MAP_FAILED) return system_failure("read a memory file");
  auto verdict = check({static_cast<const char*>(sealed), size}, digest);
  munmap(sealed, size);
  return verdict;
}

std::expected<std::unique_ptr<SealedLibrary>, std::string> SealedLibrary::load(
    std::string_view bytes, std::string_view digest, std::string_view build_key) {
  std::unique_ptr<SealedLibrary> library(new SealedLibrary);
  if (auto sealed = library->seal(bytes, digest); !sealed) return std::unexpected(sealed.error());
  library->handle_ = dlopen(library->path().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library->handle_ == nullptr) return std::unexpected(dlerror());
  library->module_ =
      static_cast<const detail::NativeModule*>(dlsym(library->handle_, "magnetar_module"));
  if (library->module_ == nullptr || library->module_->build_key != build_key) {
    return std::unexpected("it was built from other blueprints");
  }
  return library;
}

// The loader knows a library by its path. While it still holds this one, the descriptor stays
// open, or the next library would get the same path and be taken for it.
SealedLibrary::~SealedLibrary() {
  if (handle_ != nullptr) {
    dlclose(handle_);
    if (void* lingering = dlopen(path().c_str(), RTLD_NOW | RTLD_NOLOAD)) {
      dlclose(lingering);
      return;
    }
  }
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace magnetar::native
