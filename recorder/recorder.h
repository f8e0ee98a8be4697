#pragma once

#include <initializer_list>
#include <optional>
#include <thread>

#include "recorder/event_types.h"
#include "recorder/native_writer.h"
#include "recorder/sweeper.h"

namespace jfrnative {

// The parts of an event that are not its own fields. What is not given is taken from the calling thread, now.
struct Occurrence {
  std::optional<int64_t> start_ticks;
  int64_t duration_ticks = 0;
  std::optional<Key> thread;
  std::optional<Key> stack;
  int skipped_frames = 0;
};

// What one emit() can leave for the next of the same type, which saves half of its time if the fields are the same.
struct EmitScratch {
  std::vector<std::string_view> names;
  std::vector<Value> values;
  std::optional<Encoder> encoder;
};

// Holds the parts of the recorder together, and runs the thread that writes for them.
class Recorder {
 public:
  explicit Recorder(Sweeper::Limits limits = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Before anything else is called.
  void set_host(Host& host) { host_ = &host; }

  const Clock& clock() const { return clock_; }
  const Schema& schema() const { return schema_; }
  Constants& constants() { return constants_; }
  Threads& threads() { return threads_; }
  Stacks& stacks() { return stacks_; }
  EventTypes& event_types() { return event_types_; }
  Storage& storage() { return storage_; }
  Output& output() { return output_; }
  const Sweeper& sweeper() const { return sweeper_; }

  void store_metadata(ByteView descriptor);
  // For a type that Java has registered and not yet stored.
  void store_type(uint64_t id, ByteView descriptor_of_one_type);

  void begin_recording();
  void end_recording();
  void set_output(std::optional<std::string> path);
  void flush();
  // Java asks about once a second.
  bool should_rotate();
  // The class of this event type is unloaded.
  void release_type(uint64_t id) { schema_.release(id); }
  // Called now and then by a thread that may call into the VM.
  void sweep_if_due();

  EventType& event_type(std::string_view name) { return event_types_.named(name); }
  // Commits an event if its type is enabled and it lasted long enough. A field that the running JDK lacks is passed
  // over, and one that is not given is missing. Symbols and enumerations take text. The caller may wait and call into
  // the VM; if it passes keys that it does not hold, it has had an IdScope since before it got them.
  void emit(EventType& type, std::initializer_list<Field> fields, const Occurrence& occurrence = {}) {
    if (type.enabled()) emit(type, std::span(fields), occurrence);
  }
  void emit(EventType& type, std::span<const Field> fields, const Occurrence& occurrence, EmitScratch* kept = nullptr);
  // Commits whatever the settings say. With MayWait::kNo it is safe in a signal handler.
  bool commit(const Encoder& encoder, std::span<const Value> values, MayWait may_wait) {
    return native_writer_.commit(encoder, values, may_wait);
  }

 private:
  // Takes away the blocks that are not where new ones are: in memory, or in the present journal.
  void follow_backing();
  void flush_if_wanted();
  void serve();
  void do_timed_work();

  Host* host_ = nullptr;
  Clock clock_;
  Schema schema_;
  Constants constants_{schema_};
  Threads threads_;
  Stacks stacks_{schema_, constants_};
  EventTypes event_types_{schema_};
  Storage storage_;
  NativeWriter native_writer_{storage_};
  Output output_{clock_, schema_, constants_, storage_, event_types_.named("jdk.DataLoss")};
  Sweeper sweeper_;

  std::atomic<uint64_t> followed_backing_ = 0;
  std::atomic<uint64_t> flushes_wanted_ = 0;
  std::atomic<uint64_t> flushes_done_ = 0;

  std::once_flag service_started_;
  std::atomic<bool> stopping_ = false;
  std::thread service_;
  WarnOnce service_warning_;
};

}  // namespace jfrnative
