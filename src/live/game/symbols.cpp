#include "live/game/symbols.hpp"

#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "core/descriptor.hpp"

namespace magnetar::live {
namespace {

// `dladdr` takes a lock, and knows only the functions that are exported.
class SymbolTable {
 public:
  explicit SymbolTable(const char* path) {
    const Descriptor file(::open(path, O_RDONLY | O_CLOEXEC));
    const auto size = static_cast<std::size_t>(::lseek(file.number(), 0, SEEK_END));
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (start == MAP_FAILED) return;
    file_ = {static_cast<const char*>(start), size};
    if (!find_table(SHT_SYMTAB)) find_table(SHT_DYNSYM);
  }
  SymbolTable(const SymbolTable&) = delete;
  SymbolTable& operator=(const SymbolTable&) = delete;
  ~SymbolTable() {
    if (!file_.empty()) ::munmap(const_cast<char*>(file_.data()), file_.size());
  }

  [[nodiscard]] std::string_view function_at(std::uint64_t address) const {
    for (const Elf64_Sym& symbol : symbols_) {
      if (address - symbol.st_value < symbol.st_size && ELF64_ST_TYPE(symbol.st_info) == STT_FUNC &&
          symbol.st_name < names_.size()) {
        return &names_[symbol.st_name];
      }
    }
    return "";
  }

 private:
  template <class T>
  [[nodiscard]] std::span<const T> items(std::size_t offset, std::size_t bytes) const {
    if (offset > file_.size() || bytes > file_.size() - offset || offset % alignof(T) != 0)
      return {};
    return {reinterpret_cast<const T*>(file_.data() + offset), bytes / sizeof(T)};
  }

  bool find_table(Elf64_Word type) {
    const auto header = items<Elf64_Ehdr>(0, sizeof(Elf64_Ehdr));
    if (header.empty()) return false;
    const auto sections =
        items<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum * sizeof(Elf64_Shdr));
    const auto table = std::ranges::find(sections, type, &Elf64_Shdr::sh_type);
    if (table == sections.end() || table->sh_link >= sections.size()) return false;
    symbols_ = items<Elf64_Sym>(table->sh_offset, table->sh_size);
    names_ = items<char>(sections[table->sh_link].sh_offset, sections[table->sh_link].sh_size);
    return true;
  }

  std::string_view file_;
  std::span<const Elf64_Sym> symbols_;
  std::span<const char> names_;
};

// The loader keeps this list for debuggers, and it can be read without a lock.
const link_map* library_at(std::uint64_t address) {
  const link_map* nearest = nullptr;
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next) {
    if (library->l_addr <= address && (nearest == nullptr || library->l_addr > nearest->l_addr))
      nearest = library;
  }
  return nearest;
}

}  // namespace

void name_calls(std::span<BlackBox::Call> calls) {
  for (auto call = calls.begin(); call != calls.end();) {
    const link_map* library = library_at(call->address);
    if (library == nullptr) {
      ++call;
      continue;
    }
    const std::string_view path = library->l_name;
    const SymbolTable table(path.empty() ? "/proc/self/exe" : library->l_name);
    for (; call != calls.end() && library_at(call->address) == library; ++call) {
      call->address -= library->l_addr;
      if (!path.starts_with("/proc/")) call->library.set(path.substr(path.rfind('/') + 1));
      call->function.set(table.function_at(call->address));
    }
  }
}

}  // namespace magnetar::live
