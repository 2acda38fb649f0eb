// The first thread to get into trouble fills in the black box and ends the process, and any other
// stands still. Nothing here allocates or takes a lock, as the heap may be what is broken. Each
// step that follows the game's pointers may fault in turn, and then only that step is lost.

#include "live/game/crash_recorder.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "core/exception_text.hpp"
#include "live/game/symbols.hpp"
#include "live/system/session.hpp"

namespace magnetar::live {
namespace {

using Trouble = BlackBox::Trouble;

constexpr std::array fatal_signals{SIGSEGV, SIGBUS,  SIGILL, SIGFPE,
                                   SIGABRT, SIGTRAP, SIGSYS, last_words_signal};
constexpr unsigned seconds_to_record = 5;
constexpr int milliseconds_to_locate = 1000;
constexpr int milliseconds_to_send = 200;

// Catches a fault in a step of the recording.
struct Net {
  template <class Step>
  void attempt(Step step) {
    if (sigsetjmp(escape, 0) == 0) {
      thread = this_thread_id();
      step();
    }
    thread = 0;
  }

  std::atomic<pid_t> thread;
  sigjmp_buf escape;
};

struct Recorder {
  std::atomic<Board*> board;
  const std::atomic<std::size_t>* unsent;
  pid_t process;
  std::atomic<pid_t> game_thread;
  std::atomic<GameEnd::Locate> locate;
  std::atomic<const void*> locate_data;

  std::atomic<Trouble> foretold;  // by whoever raises the signal
  FixedText<1024> exception;
  std::atomic<pid_t> recording_thread;
  std::atomic<bool> is_located;
  Net stack_net;
  Net locate_net;

  std::array<struct sigaction, fatal_signals.size()> old_actions;
  std::terminate_handler old_terminate;
};
constinit Recorder recorder{};

// Where handlers run, so that they still can when the thread's own stack is full.
class SpareStack {
 public:
  SpareStack() {
    const stack_t stack{.ss_sp = room_.get(), .ss_size = size};
    ::sigaltstack(&stack, &before_);
  }
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack() { ::sigaltstack(&before_, nullptr); }

 private:
  static constexpr std::size_t size = 256 << 10;

  std::unique_ptr<char[]> room_ = std::make_unique_for_overwrite<char[]>(size);
  stack_t before_{};
};

// A copy made by `fork` shares the black box, but is not the game.
BlackBox* black_box() {
  Board* board = recorder.board;
  return board != nullptr && ::getpid() == recorder.process ? &board->black_box : nullptr;
}

template <class Condition>
void await(int milliseconds, Condition is_done) {
  for (; milliseconds > 0 && !is_done(); --milliseconds) ::poll(nullptr, 0, 1);
}

// In a handler, the calls that matter begin with the one that was interrupted.
void trace(BlackBox& box, bool is_in_handler) {
  struct Walk {
    BlackBox& box;
    bool is_skipping;
  } start{box, is_in_handler};
  const auto step = [](_Unwind_Context* context, void* data) {
    Walk& walk = *static_cast<Walk*>(data);
    int was_interrupted = 0;
    const std::uint64_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    if (was_interrupted != 0) walk.is_skipping = false;
    if (walk.is_skipping) return _URC_NO_REASON;
    if (address == 0 || walk.box.depth >= walk.box.calls.size()) return _URC_END_OF_STACK;
    // A return address may already lie in the next function.
    walk.box.calls[walk.box.depth++].address = was_interrupted != 0 ? address : address - 1;
    return _URC_NO_REASON;
  };
  _Unwind_Backtrace(step, &start);
}

void locate(BlackBox& box) {
  recorder.locate_net.attempt([&] {
    const GameEnd::Locate find = recorder.locate;
    if (find == nullptr) return;
    const Whereabouts where = find(recorder.locate_data);
    box.entity = where.entity;
    box.file.set(where.file);
    box.graph.set(where.graph);
    box.node.set(where.node);
    box.component.set(where.component);
    box.routine.set(where.routine);
  });
  recorder.is_located = true;
}

void begin_record(BlackBox& box, int signal) {
  // Read first: whoever has foretold it was done with the box by then.
  const Trouble foretold = recorder.foretold;
  std::memset(&box, 0, sizeof box);
  box.signal = signal;
  box.trouble = foretold;
  box.exception = recorder.exception;
  box.is_on_another_thread = this_thread_id() != recorder.game_thread;
  box.mark = BlackBox::written;
}

// The stack comes first: the game's thread may be stopped with a lock that the unwinder needs.
void finish_record(BlackBox& box) {
  recorder.stack_net.attempt([&] { trace(box, box.signal != 0); });
  if (this_thread_id() == recorder.game_thread) {
    locate(box);
  } else if (signal_thread(recorder.process, recorder.game_thread, last_words_signal)) {
    await(milliseconds_to_locate, [] { return recorder.is_located.load(); });
  }
  recorder.stack_net.attempt([&] { name_calls(std::span(box.calls).first(box.depth)); });
  await(milliseconds_to_send, [] { return *recorder.unsent == 0; });
}

void note_fault(BlackBox& box, const siginfo_t& info, ucontext_t& context) {
  constexpr std::uint64_t below_stack = 4 << 10;
  constexpr std::uint64_t largest_stack_frame = 64 << 10;
  if (info.si_signo != SIGSEGV || (info.si_code != SEGV_MAPERR && info.si_code != SEGV_ACCERR))
    return;
  greg_t& instruction = context.uc_mcontext.gregs[REG_RIP];
  greg_t& stack = context.uc_mcontext.gregs[REG_RSP];
  box.address = reinterpret_cast<std::uint64_t>(info.si_addr);
  const bool is_at_stack = box.address + below_stack - stack < largest_stack_frame;
  box.trouble = is_at_stack ? Trouble::stack_overflow : Trouble::bad_address;
  if (box.address != static_cast<std::uint64_t>(instruction)) return;
  // A call through a bad pointer. The unwinder can only start from the caller.
  recorder.stack_net.attempt([&] {
    instruction = *reinterpret_cast<const greg_t*>(stack) - 1;
    stack += sizeof(greg_t);
  });
}

// With no core dump, which can take many seconds.
[[noreturn]] void die_of(int signal) {
  ::prctl(PR_SET_DUMPABLE, 0);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  ::_exit(128 + signal);
}

void on_signal(int signal, siginfo_t* info, void* context) {
  BlackBox* box = black_box();
  if (box == nullptr) die_of(signal);
  const pid_t self = this_thread_id();
  pid_t first = 0;
  if (recorder.recording_thread.compare_exchange_strong(first, self)) {
    std::signal(SIGALRM, SIG_DFL);
    ::alarm(seconds_to_record);
    begin_record(*box, signal);
    note_fault(*box, *info, *static_cast<ucontext_t*>(context));
    finish_record(*box);
    die_of(signal);
  }
  for (Net* net : {&recorder.stack_net, &recorder.locate_net}) {
    if (net->thread == self && signal != last_words_signal) siglongjmp(net->escape, 1);
  }
  if (first == self && signal != last_words_signal) die_of(signal);
  if (first == self || recorder.locate_net.thread == self) return;
  if (self == recorder.game_thread && !recorder.is_located) locate(*box);
  while (true) ::pause();
}

void on_terminate() {
  if (std::current_exception()) {
    recorder.exception.set(current_exception_text());
    recorder.foretold = Trouble::exception;
  }
  std::abort();
}

// It goes no further, since a destructor may wait for the game's thread, which now stands still.
void on_exit_call(int status, void*) {
  BlackBox* box = black_box();
  pid_t first = 0;
  if (box == nullptr || !recorder.recording_thread.compare_exchange_strong(first, this_thread_id()))
    return;
  std::fflush(stdout);
  begin_record(*box, 0);
  finish_record(*box);
  ::_exit(status);
}

}  // namespace

CrashRecorder::CrashRecorder(Board& board, const std::atomic<std::size_t>& unsent) {
  // The unwinder sets itself up when it is first used.
  _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
  recorder.unsent = &unsent;
  recorder.process = ::getpid();
  recorder.board = &board;
  guard_this_thread(nullptr, nullptr);

  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (std::size_t i = 0; i < fatal_signals.size(); ++i)
    ::sigaction(fatal_signals[i], &action, &recorder.old_actions[i]);
  recorder.old_terminate = std::set_terminate(on_terminate);
  ::on_exit(on_exit_call, nullptr);
}

CrashRecorder::~CrashRecorder() {
  std::set_terminate(recorder.old_terminate);
  for (std::size_t i = 0; i < fatal_signals.size(); ++i)
    ::sigaction(fatal_signals[i], &recorder.old_actions[i], nullptr);
  recorder.board = nullptr;
}

void CrashRecorder::guard_this_thread(GameEnd::Locate locate, const void* data) {
  thread_local const SpareStack spare_stack;
  recorder.locate = nullptr;
  recorder.locate_data = data;
  recorder.locate = locate;
  recorder.game_thread = this_thread_id();
  recorder.board.load()->game_thread = this_thread_id();
}

void CrashRecorder::report_memory_cap() {
  // In case the game's thread never gets to answer.
  if (BlackBox* box = black_box(); box != nullptr && recorder.recording_thread == 0) {
    box->trouble = Trouble::memory;
    box->mark = BlackBox::written;
    recorder.foretold = Trouble::memory;
  }
  signal_thread(recorder.process, recorder.game_thread, last_words_signal);
}

}  // namespace magnetar::live
