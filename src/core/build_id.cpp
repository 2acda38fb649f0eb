#include "core/build_id.hpp"

#include <elf.h>
#include <link.h>

#include <algorithm>
#include <span>

namespace magnetar {

// Of the file that holds the engine, which under Python is a module and not the program.
std::string build_id() {
  std::string id;
  const auto read_program = [](dl_phdr_info* program, std::size_t, void* out) {
    const std::span segments(program->dlpi_phdr, program->dlpi_phnum);
    const auto holds_this_code = [&](const Elf64_Phdr& segment) {
      const auto offset = reinterpret_cast<Elf64_Addr>(&build_id) - program->dlpi_addr;
      return segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz;
    };
    if (std::ranges::none_of(segments, holds_this_code)) return 0;
    for (const Elf64_Phdr& segment : segments) {
      if (segment.p_type != PT_NOTE) continue;
      const char* at = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
      for (const char* end = at + segment.p_memsz; at < end;) {
        const auto& note = *reinterpret_cast<const Elf64_Nhdr*>(at);
        const char* content = __builtin_align_up(at + sizeof note + note.n_namesz, segment.p_align);
        if (note.n_type == NT_GNU_BUILD_ID)
          static_cast<std::string*>(out)->assign(content, note.n_descsz);
        at = __builtin_align_up(content + note.n_descsz, segment.p_align);
      }
    }
    return 1;
  };
  dl_iterate_phdr(read_program, &id);
  return id;
}

}  // namespace magnetar
