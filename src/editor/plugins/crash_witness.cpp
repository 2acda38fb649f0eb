// The handler allocates nothing and takes no lock of ours, as the heap may be what is broken.

#include "editor/plugins/crash_witness.hpp"

#include <fcntl.h>
#include <link.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <atomic>
#include <csignal>

#include "core/descriptor.hpp"

namespace magnetar::editor {

struct CrashWitness::Suspect {
  std::string record;
  const Suspect* older = nullptr;
  std::atomic<std::uintptr_t> begin;
  std::atomic<std::uintptr_t> end;
};

namespace {

using Suspect = CrashWitness::Suspect;

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
constexpr unsigned seconds_to_look = 5;

constinit std::atomic<const Suspect*> newest;
constinit thread_local const Suspect* being_loaded = nullptr;
constinit std::array<struct sigaction, NSIG> old_actions{};
constinit pid_t watched_process = 0;

const Suspect* owner_of(std::uintptr_t address) {
  const Suspect* one = newest;
  while (one != nullptr && (address < one->begin || address >= one->end)) one = one->older;
  return one;
}

const Suspect* innermost_on_stack(const siginfo_t& info, const ucontext_t& context) {
  const greg_t* registers = context.uc_mcontext.gregs;
  const Suspect* found = owner_of(registers[REG_RIP]);
  // After a call through a bad pointer, the unwinder has nowhere to start.
  if (info.si_signo == SIGSEGV && reinterpret_cast<greg_t>(info.si_addr) == registers[REG_RIP])
    return owner_of(*reinterpret_cast<const std::uintptr_t*>(registers[REG_RSP]));
  const auto step = [](_Unwind_Context* call, void* data) {
    const Suspect*& owner = *static_cast<const Suspect**>(data);
    owner = owner_of(_Unwind_GetIP(call));
    return owner != nullptr ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  if (found == nullptr) _Unwind_Backtrace(step, &found);
  return found;
}

void on_signal(int signal, siginfo_t* info, void* context) {
  ::sigaction(signal, &old_actions[signal], nullptr);
  const bool was_sent = info->si_code <= 0;
  if (::getpid() == watched_process && (!was_sent || info->si_pid == watched_process)) {
    // The unwinder may wait for a lock that the crash has left taken.
    ::alarm(seconds_to_look);
    const Suspect* culprit = being_loaded != nullptr
                                 ? being_loaded
                                 : innermost_on_stack(*info, *static_cast<ucontext_t*>(context));
    ::alarm(0);
    if (culprit != nullptr) {
      const Descriptor file(::open(culprit->record.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
      std::ignore = file.write_all("{\"format\": \"plugin-crash/1\"}\n");
    }
  }
  // A fault comes again by itself, for whoever had the signal before.
  if (was_sent || signal == SIGTRAP) std::raise(signal);
}

void take_signals() {
  watched_process = ::getpid();
  // The unwinder sets itself up when it is first used.
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
  // Where the handler runs when the stack is full.
  static std::array<char, 128 << 10> room;
  if (stack_t stack{}; ::sigaltstack(nullptr, &stack) == 0 && stack.ss_flags == SS_DISABLE) {
    stack = {.ss_sp = room.data(), .ss_size = room.size()};
    ::sigaltstack(&stack, nullptr);
  }
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : fatal_signals) ::sigaction(signal, &action, &old_actions[signal]);
}

}  // namespace

CrashWitness::CrashWitness(const std::filesystem::path& record)
    : suspect_(new Suspect{record, newest}) {
  std::error_code ignored;
  create_directories(record.parent_path(), ignored);
  if (newest.exchange(suspect_) == nullptr) take_signals();
  being_loaded = suspect_;
}

CrashWitness::~CrashWitness() { being_loaded = nullptr; }

void CrashWitness::watch_library_at(const void* address) {
  struct Search {
    std::uintptr_t address;
    Suspect& suspect;
  } search{reinterpret_cast<std::uintptr_t>(address), *suspect_};
  const auto look = [](dl_phdr_info* library, std::size_t /*size*/, void* data) {
    const Search& wanted = *static_cast<Search*>(data);
    std::uintptr_t begin = UINTPTR_MAX;
    std::uintptr_t end = 0;
    for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD) continue;
      begin = std::min(begin, library->dlpi_addr + segment.p_vaddr);
      end = std::max(end, library->dlpi_addr + segment.p_vaddr + segment.p_memsz);
    }
    if (wanted.address < begin || wanted.address >= end) return 0;
    wanted.suspect.begin = begin;
    wanted.suspect.end = end;
    return 1;
  };
  ::dl_iterate_phdr(look, &search);
}

}  // namespace magnetar::editor
