#include "recorder/recorder.h"

#include <algorithm>
#include <array>

#include "repository/journal_format.h"
#include "repository/patience.h"
#include "support/native_thread.h"

namespace jfrnative {
namespace {

constexpr std::chrono::milliseconds kTimedWorkInterval(1000);
constexpr std::chrono::milliseconds kSweepRetryInterval(5);

}  // namespace

Recorder::Recorder(Sweeper::Limits limits) : sweeper_(schema_, constants_, stacks_, threads_, output_, limits) {}

Recorder::~Recorder() {
  stopping_ = true;
  storage_.wake_writer();
  if (service_.joinable()) service_.join();
}

void Recorder::store_metadata(ByteView descriptor) {
  schema_.store(descriptor);
  constants_.mirror_metadata(journal::kWholeMetadata, descriptor);
  event_types_.on_new_metadata();
}

void Recorder::store_type(uint64_t id, ByteView descriptor_of_one_type) {
  schema_.add_stray(descriptor_of_one_type);
  constants_.mirror_metadata(id, descriptor_of_one_type);
}

void Recorder::follow_backing() {
  const uint64_t backing = storage_.pool().backing();
  if (followed_backing_.exchange(backing) == backing) return;
  native_writer_.release_blocks();
  host_->revoke_blocks();
  if (output_.is_recording()) storage_.wake_writer();
}

void Recorder::begin_recording() {
  std::call_once(service_started_, [this] { service_ = start_native_thread("JFR Writer", [this] { serve(); }); });
  output_.begin();
  follow_backing();
  storage_.replenish();
  storage_.wake_writer();
  event_types_.set_recording(true);
}

void Recorder::end_recording() {
  output_.end();
  follow_backing();
  event_types_.set_recording(false);
}

void Recorder::set_output(std::optional<std::string> path) {
  if (storage_.is_stalled()) storage_.warnings().report(stalled_disk());  // the caller is about to wait for it
  output_.set_path(std::move(path));
  follow_backing();
}

// Java holds a lock that the program's threads need to register events, so it waits only while the disk makes progress.
void Recorder::flush() {
  if (!output_.is_recording()) return;
  const int64_t start = clock_.now();
  const uint64_t events = output_.totals().events;
  const uint64_t bytes = output_.totals().event_bytes;
  const uint64_t number = ++flushes_wanted_;
  storage_.await([&] { return flushes_done_ >= number; });
  if (flushes_done_ < number || output_.totals().events == events) return;
  emit(event_type("jdk.Flush"),
       {{"flushId", number},
        {"elements", output_.totals().events - events},
        {"size", output_.totals().event_bytes - bytes}},
       {.start_ticks = start, .duration_ticks = clock_.now() - start});
}

bool Recorder::should_rotate() {
  follow_backing();
  return output_.ask_for_rotation();
}

void Recorder::flush_if_wanted() {
  const uint64_t wanted = flushes_wanted_;
  if (wanted == flushes_done_) return;
  output_.flush();
  flushes_done_ = wanted;
  storage_.note_progress();
}

void Recorder::sweep_if_due() {
  if (sweeper_.is_due() && sweeper_.begin(*host_)) storage_.wake_writer();
}

void Recorder::emit(EventType& type, std::span<const Field> fields, const Occurrence& occurrence, EmitScratch* kept) {
  if (!type.enabled()) return;
  const Type& layout = *type.layout();
  if (occurrence.duration_ticks < type.threshold_ticks() && layout.has_duration) return;
  const int64_t start = occurrence.start_ticks ? *occurrence.start_ticks : clock_.now() - occurrence.duration_ticks;

  ThreadState& thread = threads_.current();
  const IdScope scope(threads_, thread);
  Key thread_key = occurrence.thread.value_or(0);
  if (!occurrence.thread && layout.has_thread) {
    host_->identify(thread);
    if (thread.excluded) return;
    thread_key = thread.key;
  }
  Key stack = 0;
  if (type.wants_stack() && layout.has_stack) {
    stack = occurrence.stack ? *occurrence.stack : stacks_.current(*host_, thread, occurrence.skipped_frames);
  }

  EmitScratch own;
  auto& [names, values, encoder] = kept != nullptr ? *kept : own;
  const bool has_same_names = names.size() == fields.size() + 4 &&
                              std::ranges::equal(fields, std::span(names).first(fields.size()), {}, &Field::name);
  if (!has_same_names) encoder.reset();
  names.clear();
  values.clear();
  names.reserve(fields.size() + 4);
  values.reserve(fields.size() + 4);
  constants_.resolve(layout, fields, names, values);
  names.insert(names.end(), {"startTime", "duration", "eventThread", "stackTrace"});
  values.insert(values.end(), {start, occurrence.duration_ticks, thread_key, stack});
  if (!encoder) encoder.emplace(layout, names);
  commit(*encoder, values, MayWait::kYes);
}

void Recorder::serve() {
  auto next_timed_work = std::chrono::steady_clock::now();
  while (!stopping_) {
    try {
      output_.write_full_blocks();
      flush_if_wanted();
      if (output_.is_recording()) storage_.replenish();
      sweeper_.finish_if_ready();
      if (const auto now = std::chrono::steady_clock::now(); now >= next_timed_work) {
        next_timed_work = now + kTimedWorkInterval;
        do_timed_work();
      }
    } catch (const std::exception& error) {
      service_warning_("the writer thread failed, and will try again: {}", error.what());
    }
    storage_.sleep_until_woken(sweeper_.is_waiting() ? kSweepRetryInterval : kTimedWorkInterval);
  }
}

void Recorder::do_timed_work() {
  clock_.steer();
  output_.keep_house();
}

}  // namespace jfrnative
