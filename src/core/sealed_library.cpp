#include "core/sealed_library.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <optional>
#include <system_error>

#include "core/elf_file.hpp"
#include "core/sha256.hpp"

namespace magnetar {
namespace {

using Refusal = SealedLibrary::Refusal;
using Reason = Refusal::Reason;

std::unexpected<Refusal> refuse(Reason reason, std::string message) {
  return std::unexpected(Refusal{reason, std::move(message)});
}

std::unexpected<Refusal> system_failure(std::string_view doing) {
  return refuse(Reason::system,
                fmt::format("cannot {}: {}", doing, std::generic_category().message(errno)));
}

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name != nullptr ? name.get() : symbol;
}

// The loader names the library by its descriptor, which means nothing to a user.
std::unexpected<Refusal> loader_failure() {
  std::string_view said = dlerror();
  constexpr std::string_view undefined = "undefined symbol: ";
  if (const std::size_t at = said.find(undefined); at != std::string_view::npos) {
    said.remove_prefix(at + undefined.size());
    return refuse(Reason::symbol,
                  fmt::format("it uses '{}', which nothing defines",
                              demangled(std::string(said.substr(0, said.find(','))))));
  }
  if (said.starts_with("/proc/") && said.contains(": ")) said.remove_prefix(said.find(": ") + 2);
  return refuse(Reason::system, fmt::format("the system cannot load it: {}", said));
}

std::expected<void, Refusal> check_bytes(std::string_view sealed, std::string_view digest,
                                         SealedLibrary::Abi abi) {
  if (sha256(sealed) != digest)
    return refuse(Reason::digest, "its SHA-256 is not the one recorded for it");
  if (!elf::is_shared_library(sealed))
    return refuse(Reason::not_a_library, "it is not a whole shared library for x86-64 Linux");
  const std::optional<std::uint64_t> number = elf::number_in_section(sealed, abi.section);
  if (!number) return refuse(Reason::no_abi, "it does not say which ABI it was built for");
  if (*number != abi.number) {
    return refuse(Reason::abi,
                  fmt::format("it was built for ABI {:x}, but this program has ABI {:x}", *number,
                              abi.number));
  }
  return {};
}

}  // namespace

std::string SealedLibrary::path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

std::expected<void, Refusal> SealedLibrary::seal(std::string_view bytes) {
  descriptor_ = memfd_create("magnetar-library", MFD_CLOEXEC | MFD_ALLOW_SEALING);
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
  return {};
}

std::expected<void, Refusal> SealedLibrary::check(std::string_view digest, Abi abi) const {
  const auto size = static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END));
  if (size == 0) return check_bytes({}, digest, abi);
  void* sealed = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (sealed == MAP_FAILED) return system_failure("read a memory file");
  auto verdict = check_bytes({static_cast<const char*>(sealed), size}, digest, abi);
  munmap(sealed, size);
  return verdict;
}

std::expected<void, Refusal> SealedLibrary::open() {
  handle_ = dlopen(path().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) return loader_failure();
  return {};
}

// Libraries that one call loads see one another's symbols. So an empty library that needs the
// providers and this one binds it to exactly those, with nothing made global and no byte changed.
// The providers come first, so that an inline variable is theirs and not a second copy.
std::expected<void, Refusal> SealedLibrary::open_beside_providers() {
  std::vector<std::string> paths;
  paths.reserve(providers_.size() + 1);
  for (const Shared& provider : providers_) paths.push_back(provider->path());
  paths.push_back(path());
  SealedLibrary group;
  return group.seal(elf::library_that_needs(paths))
      .and_then([&] { return group.open(); })
      .and_then([&] { return open(); });
}

std::expected<SealedLibrary::Shared, Refusal> SealedLibrary::load(
    std::string_view bytes, std::string_view digest, Abi abi, std::span<const Shared> providers) {
  std::unique_ptr<SealedLibrary> library(new SealedLibrary);
  library->providers_.assign_range(providers);
  return library->seal(bytes)
      .and_then([&] { return library->check(digest, abi); })
      .and_then(
          [&] { return providers.empty() ? library->open() : library->open_beside_providers(); })
      .transform([&] { return Shared(std::move(library)); });
}

void* SealedLibrary::find(const char* symbol) const { return dlsym(handle_, symbol); }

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

}  // namespace magnetar
