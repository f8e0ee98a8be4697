#include "host/sampling/signal_stacks.h"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace jfrnative::host {
namespace {

// A thread that has no CPU just now answers later.
constexpr std::chrono::milliseconds kWaitForAnswers(1);

// A request is a JNIEnv's address, with the kind of sample in the low bits that alignment leaves free and a mark of
// ours in the top byte.
constexpr uint64_t kRequestKindBits = 3;
constexpr uint64_t kRequestMarkBits = uint64_t{0xFF} << 56;
constexpr uint64_t kRequestMark = uint64_t{0xA5} << 56;

// The JDK installs its handler for SIGRTMAX - 2 only when it first needs it, and programs count from either end.
constexpr int kSignalsLeftAtTop = 5;
constexpr int kSignalsLeftAtBottom = 8;

}  // namespace

SignalStacks::Walk SignalStacks::find_walk(JavaVM* vm) {
  Dl_info place{};
  if (sizeof(void*) != sizeof(uint64_t) || dladdr(reinterpret_cast<void*>(vm->functions->GetEnv), &place) == 0) {
    return nullptr;
  }
  void* library = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  return library == nullptr ? nullptr : reinterpret_cast<Walk>(dlsym(library, "AsyncGetCallTrace"));
}

SignalStacks::SignalStacks(Walk walk, Recorder& recorder, RunsJava runs_java)
    : walk_(walk),
      recorder_(recorder),
      runs_java_(std::move(runs_java)),
      frames_(Mapping::anonymous(kSlots * kFramesPerSlot * sizeof(CallFrame))) {
  sem_init(&answered_, 0, 0);
  instance_ = this;
}

int SignalStacks::claim_signal() {
  struct sigaction present{};
  if (signal_ != 0 && sigaction(signal_, nullptr, &present) == 0 && present.sa_sigaction == handle) return signal_;
  // A signal that the program blocks is one that it takes with sigwait or a signalfd.
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  for (int signal = SIGRTMAX - kSignalsLeftAtTop; signal >= SIGRTMIN + kSignalsLeftAtBottom; signal--) {
    if (sigismember(&blocked, signal) || sigaction(signal, nullptr, &present) != 0) continue;
    if (present.sa_handler != SIG_DFL) continue;
    struct sigaction ours{};
    ours.sa_sigaction = handle;
    ours.sa_flags = SA_SIGINFO | SA_RESTART;
    if (sigaction(signal, &ours, nullptr) == 0) return signal_ = signal;
  }
  return signal_ = 0;
}

sigval SignalStacks::request(JNIEnv* env, SampleKind kind) {
  const uint64_t word = kRequestMark | reinterpret_cast<uintptr_t>(env) | std::to_underlying(kind);
  return {.sival_ptr = reinterpret_cast<void*>(word)};
}

bool SignalStacks::ask(pid_t os_id, JNIEnv* env) const {
  siginfo_t info{};
  info.si_signo = signal_;
  info.si_code = SI_QUEUE;
  info.si_pid = getpid();
  info.si_value = request(env, SampleKind::kJava);
  return signal_ != 0 && syscall(SYS_rt_tgsigqueueinfo, info.si_pid, os_id, signal_, &info) == 0;
}

void SignalStacks::set_own_env(JNIEnv* env_or_null) {
  own_.env = env_or_null;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  own_.known = true;
}

void SignalStacks::handle(int signal, siginfo_t* info, void* context) {
  const int saved_errno = errno;
  const uint64_t word = reinterpret_cast<uintptr_t>(info->si_value.sival_ptr);
  const bool from_timer = info->si_code == SI_TIMER;
  const bool from_here = from_timer || (info->si_code == SI_QUEUE && info->si_pid == getpid());
  if (from_here && (word & kRequestMarkBits) == kRequestMark) {
    JNIEnv* env = own_.known ? own_.env : reinterpret_cast<JNIEnv*>(word & ~(kRequestMarkBits | kRequestKindBits));
    const auto kind = static_cast<SampleKind>(word & kRequestKindBits);
    if (env != nullptr) instance_.load()->answer(env, kind, 1 + (from_timer ? info->si_overrun : 0), context);
  } else if (struct sigaction present{}; sigaction(signal, nullptr, &present) == 0 && present.sa_sigaction == handle) {
    // Somebody else's, so it does what it would have done without us. If a later handler passed it on, that is all.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  errno = saved_errno;
}

void SignalStacks::answer(JNIEnv* env, SampleKind kind, int periods, void* context) {
  for (size_t index = 0; index < kSlots; index++) {
    Slot& slot = slots_[index];
    State expected = State::kFree;
    if (!slot.state.compare_exchange_strong(expected, State::kBusy, std::memory_order_acquire)) continue;
    CallTrace trace{env, 0, reinterpret_cast<CallFrame*>(frames_.data()) + index * kFramesPerSlot};
    const bool is_fit = kind == SampleKind::kCpuTime || runs_java_(env);
    if (is_fit) walk_(&trace, recorder_.stacks().depth() + 1, context);
    const std::span<const CallFrame> frames(trace.frames, std::max(trace.count, 0));
    slot.answer = {kind, gettid(), recorder_.clock().now(), periods, is_fit, frames};
    slot.state.store(State::kFull, std::memory_order_release);
    if (kind == SampleKind::kJava) sem_post(&answered_);
    return;
  }
  if (kind == SampleKind::kCpuTime) lost_.fetch_add(1, std::memory_order_relaxed);
}

void SignalStacks::await_answers(size_t count) {
  const auto deadline = std::chrono::system_clock::now() + kWaitForAnswers;
  const auto seconds = std::chrono::floor<std::chrono::seconds>(deadline);
  const timespec until{seconds.time_since_epoch().count(), std::chrono::nanoseconds(deadline - seconds).count()};
  while (count > 0 && sem_timedwait(&answered_, &until) == 0) count--;
}

void SignalStacks::drain(const std::function<void(const Answer&)>& take) {
  while (sem_trywait(&answered_) == 0) {
  }
  for (Slot& slot : slots_) {
    if (slot.state.load(std::memory_order_acquire) != State::kFull) continue;
    Answer answer = slot.answer;
    const std::vector<CallFrame> frames(answer.frames.begin(), answer.frames.end());
    answer.frames = frames;
    slot.state.store(State::kFree, std::memory_order_release);
    take(answer);
  }
}

}  // namespace jfrnative::host
