#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "jdk/references.h"
#include "recorder/recorder.h"

namespace jfrnative::jdk {

// Our side of one thread's jdk.jfr EventWriter, which writes into a block through raw addresses.
//
// Only the owner, inside a native, changes its block. Others can ask two things of it:
//   - To come back for a block: they set `revoked`, then clear the writer's maxPosition. The owner clears `revoked`
//     before it chooses a block and tests it again after it has set maxPosition, so no request is lost.
//   - To write its unfinished event again: through the writer's `notified` before JDK 21, and kRewrite from then on.
struct JavaWriter {
  enum Attention : uint32_t { kRewrite = 1, kReturnBlock = 2 };

  // CompiledPaths reads these.
  struct Shared {
    std::atomic<uint64_t>* commit_word = nullptr;
    std::atomic<uint32_t> attention = 0;
  };

  Shared shared;
  std::atomic<bool> revoked = false;
  std::atomic<Key> thread_key = 0;
  Block* block = nullptr;
  std::unique_ptr<ScrapBlock> scrap;  // if that is what `block` is
  GlobalRef object;
};

// The event writers of all threads, and every difference between the JDKs' kinds of them.
class EventWriters {
 public:
  explicit EventWriters(Recorder& recorder) : recorder_(recorder) {}

  void look_up_ids(Java java) const { ids_.get(java); }
  // An array in which Java keeps writers by thread id, and from which remove() takes them. Given before the first one.
  void set_cache(Java java, jobjectArray cache) { cache_ = GlobalRef(java, cache); }

  // `thread` is the calling one, and identified.
  static JavaWriter* of(const ThreadState& thread) { return static_cast<JavaWriter*>(thread.java_writer); }
  jobject get(Java java, ThreadState& thread) {
    JavaWriter* writer = of(thread);
    if (writer != nullptr && writer->thread_key.load(std::memory_order_relaxed) != thread.key) adopt(java, thread);
    return writer == nullptr ? nullptr : writer->object.get();
  }
  jobject create(Java java, ThreadState& thread);
  // One that begins no event. Null before JDK 21, where a writer itself refuses an event within an event.
  jobject mute_writer(Java java) const;
  // Makes room for `requested` bytes after the `used` ones of an unfinished event, or has Java drop the event.
  // Returns whether the writer is to call again when the event ends.
  bool flush(Java java, ThreadState& thread, jobject object, size_t used, size_t requested);
  // Returns `end` if the event is committed, 0 if the writer's positions were changed too, or else where to restart.
  jlong commit(Java java, ThreadState& thread, jlong end);
  // For the calling thread as it ends, or for one that has ended.
  void remove(Java java, ThreadState& thread);

  // Of the writer that has this thread key, or of all.
  void revoke_blocks(Java java, std::optional<Key> thread_key = {});
  void request_rewrites(Java java);

 private:
  struct Ids {
    explicit Ids(Java java);

    GlobalRef type;
    jmethodID constructor;
    jfieldID start, current, max, valid, thread_id;
    jfieldID commit_word, notified;  // before JDK 21
    jfieldID excluded;               // from JDK 21
    jfieldID pin;                    // from JDK 25
  };

  void adopt(Java java, ThreadState& thread);
  Block* block_with_room(JavaWriter& writer, size_t used, size_t requested);
  void point_at(Java java, JavaWriter& writer, size_t used);
  void let_go(JavaWriter& writer);
  void return_block(Java java, JavaWriter& writer);
  std::vector<std::shared_ptr<JavaWriter>> snapshot();

  Recorder& recorder_;
  Lazy<Ids> ids_;
  GlobalRef cache_;
  std::mutex mutex_;
  HashMap<JavaWriter*, std::shared_ptr<JavaWriter>> writers_;
};

}  // namespace jfrnative::jdk
