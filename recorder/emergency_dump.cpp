#include "recorder/emergency_dump.h"

#include <fcntl.h>
#include <poll.h>

#include <filesystem>
#include <future>

#include "recorder/recovery.h"
#include "repository/folders.h"
#include "support/native_thread.h"

namespace jfrnative {
namespace {

constexpr int kDumpStepMillis = 10;
constexpr int kDumpPatienceSteps = 1000;
constexpr std::chrono::seconds kPatienceForLocks(3);

}  // namespace

void EmergencyDump::set_directory(std::string directory) {
  const std::lock_guard lock(mutex_);
  directory_ = std::move(directory);
}

std::string EmergencyDump::directory() const {
  const std::lock_guard lock(mutex_);
  return directory_;
}

void EmergencyDump::set_repository(std::string repository) {
  const std::lock_guard lock(mutex_);
  repository_ = std::move(repository);
}

void EmergencyDump::prepare() {
  sem_init(&wanted_, 0, 0);
  start_native_thread("JFR Emergency", [this] { await_and_write(); }).detach();
}

void EmergencyDump::write(Cause cause) noexcept {
  if (getpid() != owner_ || (cause == Cause::kCrash && !recorder_.output().is_recording())) return;
  if (const ThreadState* thread = recorder_.threads().current_if_known()) thread_ = thread->key.load();
  cause_ = cause;
  sem_post(&wanted_);
  uint64_t seen = 0;
  for (int idle_steps = 0; !is_done_ && idle_steps < kDumpPatienceSteps; idle_steps++) {
    poll(nullptr, 0, kDumpStepMillis);
    if (const uint64_t progress = progress_; std::exchange(seen, progress) != progress) idle_steps = 0;
  }
  if (is_done_.exchange(true)) return;
  constexpr std::string_view kAdvice = "jfrnative: the emergency dump hangs; use jfrnative recover instead\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kAdvice.data(), kAdvice.size());
}

void EmergencyDump::await_and_write() {
  while (sem_wait(&wanted_) != 0) continue;
  try {
    write_and_announce();
  } catch (const std::exception& failure) {
    warn("the emergency dump has failed: {}", failure.what());
  }
  is_done_ = true;
}

void EmergencyDump::write_and_announce() {
  std::unique_lock lock(mutex_);
  const std::string repository = repository_;
  lock.unlock();
  // The shutdown hook may have had the heap to stop a recording, and not to save it.
  if (!recorder_.output().is_recording() && chunk_files(repository).empty()) return;
  const File file = create_file();
  write_file(file, repository);
  if (cause_ == Cause::kOutOfMemory) return warn("the Java heap ran out, and the recording is in {}", file.path());
  // Scripts look for this line of HotSpot's crash report.
  const std::string line = fmt::format("# JFR recording file will be written. Location: {}\n#\n", file.path());
  [[maybe_unused]] const ssize_t written = ::write(STDOUT_FILENO, line.data(), line.size());
}

// The chunk is flushed and not finished, so that the journal takes what other threads commit until the very end.
bool EmergencyDump::flush() {
  const bool is_crash = cause_ == Cause::kCrash;
  const Occurrence occurrence{.thread = thread_, .stack = 0};
  if (is_crash) recorder_.emit(recorder_.event_type("jdk.Shutdown"), {{"reason", "VM Error"}}, occurrence);
  recorder_.emit(recorder_.event_type("jdk.DumpReason"),
                 {{"reason", is_crash ? "Crash" : "Out of Memory"}, {"recordingId", -1}}, occurrence);
  return recorder_.output().flush();
}

File EmergencyDump::create_file() {
  const std::string name = fmt::format("hs_{}_pid{}.jfr", cause_ == Cause::kCrash ? "err" : "oom", owner_);
  const auto create_in = [&](const std::filesystem::path& folder) {
    const std::string path = std::filesystem::absolute(folder / name);
    unlink(path.c_str());  // and not O_TRUNC, which would follow a link and keep another's mode
    return File(path, O_WRONLY | O_CREAT | O_EXCL);
  };
  try {
    return create_in(directory());
  } catch (const std::exception& failure) {
    warn("{}", failure.what());
    return create_in(P_tmpdir);  // as HotSpot does with its report
  }
}

void EmergencyDump::write_file(const File& file, const std::string& repository) {
  const auto note_progress = [this](uint64_t done, uint64_t /*total*/) { progress_ = done; };
  std::packaged_task<bool()> task([this] { return flush(); });
  std::future<bool> had_chunk = task.get_future();
  std::thread(std::move(task)).detach();
  if (had_chunk.wait_for(kPatienceForLocks) != std::future_status::ready) {
    if (recover(repository, file, note_progress).chunks == 0) throw Error("the recorder is stuck, and has no journal");
    return;
  }
  if (!had_chunk.get()) {
    const bool is_all_in_memory = chunk_files(repository).empty();
    recorder_.output().set_path(is_all_in_memory ? file.path() : repository + "/memory.jfr");
    recorder_.output().set_path(std::nullopt);
    if (is_all_in_memory) return;
  }
  RecoveryReport report;
  salvage_chunks(chunk_files(repository), file, report, note_progress);
}

}  // namespace jfrnative
