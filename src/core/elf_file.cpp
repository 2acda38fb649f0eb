#include "core/elf_file.hpp"

#include <elf.h>

#include <array>

namespace magnetar::elf {
namespace {

constexpr std::size_t page_size = 4096;

template <class T>
std::optional<T> read_at(std::string_view bytes, std::size_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) return std::nullopt;
  T value;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof(T), offset);
  return value;
}

template <class T>
void append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

std::optional<Elf64_Shdr> section_at(std::string_view file, const Elf64_Ehdr& header,
                                     std::size_t index) {
  return read_at<Elf64_Shdr>(file, header.e_shoff + index * sizeof(Elf64_Shdr));
}

}  // namespace

// Linkers put the table of sections last.
bool is_shared_library(std::string_view file) {
  const auto header = read_at<Elf64_Ehdr>(file, 0);
  return header && file.starts_with(ELFMAG) && header->e_ident[EI_CLASS] == ELFCLASS64 &&
         header->e_machine == EM_X86_64 && header->e_type == ET_DYN && header->e_shnum != 0 &&
         section_at(file, *header, header->e_shnum - 1);
}

std::optional<std::uint64_t> number_in_section(std::string_view file, std::string_view name) {
  const auto header = read_at<Elf64_Ehdr>(file, 0);
  const auto names = header ? section_at(file, *header, header->e_shstrndx) : std::nullopt;
  const std::string wanted = std::string(name) + '\0';
  for (std::size_t i = 0; names && i < header->e_shnum; ++i) {
    const auto section = section_at(file, *header, i);
    if (!section) break;
    const std::size_t at = names->sh_offset + section->sh_name;
    if (at < file.size() && file.substr(at).starts_with(wanted))
      return read_at<std::uint64_t>(file, section->sh_offset);
  }
  return std::nullopt;
}

// In order: the header, the segments, the null symbol, the dynamic table and its texts.
std::string library_that_needs(std::span<const std::string> paths) {
  constexpr std::size_t segment_count = 3;
  constexpr std::size_t fixed_entries = 5;
  constexpr std::size_t symbols_at = sizeof(Elf64_Ehdr) + segment_count * sizeof(Elf64_Phdr);
  constexpr std::size_t table_at = symbols_at + sizeof(Elf64_Sym);
  const std::size_t table_size = (paths.size() + fixed_entries) * sizeof(Elf64_Dyn);

  std::string table;
  std::string texts(1, '\0');
  for (const std::string& path : paths) {
    append(table, Elf64_Dyn{DT_NEEDED, {texts.size()}});
    texts.append(path) += '\0';
  }
  append(table, std::array<Elf64_Dyn, fixed_entries>{{{DT_SYMTAB, {symbols_at}},
                                                      {DT_SYMENT, {sizeof(Elf64_Sym)}},
                                                      {DT_STRTAB, {table_at + table_size}},
                                                      {DT_STRSZ, {texts.size()}},
                                                      {DT_NULL, {0}}}});
  const auto segment = [](Elf64_Word type, std::size_t at, std::size_t size, std::size_t align) {
    return Elf64_Phdr{type, PF_R | PF_W, at, at, at, size, size, align};
  };
  std::string file;
  append(file, Elf64_Ehdr{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB,
                                      EV_CURRENT},
                          .e_type = ET_DYN,
                          .e_machine = EM_X86_64,
                          .e_version = EV_CURRENT,
                          .e_phoff = sizeof(Elf64_Ehdr),
                          .e_ehsize = sizeof(Elf64_Ehdr),
                          .e_phentsize = sizeof(Elf64_Phdr),
                          .e_phnum = segment_count});
  // Without the last, the loader would make every stack executable.
  append(file, std::array<Elf64_Phdr, segment_count>{
                   segment(PT_LOAD, 0, table_at + table_size + texts.size(), page_size),
                   segment(PT_DYNAMIC, table_at, table_size, alignof(Elf64_Dyn)),
                   segment(PT_GNU_STACK, 0, 0, 0)});
  append(file, Elf64_Sym{});
  return file + table + texts;
}

}  // namespace magnetar::elf
