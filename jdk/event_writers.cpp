#include "jdk/event_writers.h"

#include <cstddef>
#include <cstring>
#include <ranges>

#include "repository/encoding.h"

namespace jfrnative::jdk {
namespace {

static_assert(offsetof(JavaWriter::Shared, commit_word) == 0 && offsetof(JavaWriter::Shared, attention) == 8,
              "CompiledPaths.java has these offsets");

constexpr size_t kScrapRoom = 256;

jlong address_of(const void* pointer) {
  return reinterpret_cast<jlong>(pointer);
}

}  // namespace

EventWriters::Ids::Ids(Java java) {
  jclass found = java.load_class("jdk/jfr/internal/event/EventWriter");
  const bool commits_natively = found != nullptr;
  if (!commits_natively) found = java.find_class("jdk/jfr/internal/EventWriter");
  type = GlobalRef(java, found);
  start = java.field(found, "startPosition", "J");
  current = java.field(found, "currentPosition", "J");
  max = java.field(found, "maxPosition", "J");
  valid = java.field(found, "valid", "Z");
  thread_id = java.field(found, "threadID", "J");
  commit_word = commits_natively ? nullptr : java.field(found, "startPositionAddress", "J");
  notified = commits_natively ? nullptr : java.field(found, "notified", "Z");
  excluded = commits_natively ? java.field(found, "excluded", "Z") : nullptr;
  pin = commits_natively ? java.if_present(java->GetFieldID(found, "pinVirtualThread", "Z")) : nullptr;
  constructor = java.method(found, "<init>",
                            !commits_natively ? "(JJJJZ)V"
                            : pin != nullptr  ? "(JJJZZZ)V"
                                              : "(JJJZZ)V");
}

jobject EventWriters::create(Java java, ThreadState& thread) {
  if (of(thread) != nullptr) return get(java, thread);
  const Ids& ids = ids_.get(java);
  // With all zeros it has no room, so it asks for a block when it first writes.
  const std::array<jvalue, 6> zeros{};
  jobject object = java.checked(java->NewObjectA(ids.type.as_class(), ids.constructor, zeros.data()));
  java->SetBooleanField(object, ids.valid, JNI_TRUE);
  auto writer = std::make_shared<JavaWriter>();
  writer->object = GlobalRef(java, object);
  {
    const std::lock_guard lock(mutex_);
    writers_[writer.get()] = writer;
  }
  thread.java_writer = writer.get();
  adopt(java, thread);
  return object;
}

jobject EventWriters::mute_writer(Java java) const {
  const Ids& ids = ids_.get(java);
  if (ids.excluded == nullptr) return nullptr;
  jobject object = java.checked(java->AllocObject(ids.type.as_class()));  // a constructor could be traced
  java->SetBooleanField(object, ids.excluded, JNI_TRUE);
  return object;
}

void EventWriters::adopt(Java java, ThreadState& thread) {
  const Ids& ids = ids_.get(java);
  JavaWriter& writer = *of(thread);
  jobject object = writer.object.get();
  writer.thread_key = thread.key.load();
  java->SetLongField(object, ids.thread_id, static_cast<jlong>(thread.key));
  if (ids.pin != nullptr) java->SetBooleanField(object, ids.pin, thread.carries_virtual_thread);
  if (thread.excluded) java->SetLongField(object, ids.max, 0);
}

Block* EventWriters::block_with_room(JavaWriter& writer, size_t used, size_t requested) {
  Storage& storage = recorder_.storage();
  Block* old = writer.block;
  if (old != nullptr && old->backing() == storage.pool().backing() && old->room() >= used + requested) return old;
  const bool is_stalled = !storage.await_disk() && used + requested <= kMaxEventSize;
  Block* next = is_stalled ? nullptr : storage.acquire(used + requested, MayWait::kYes);
  std::unique_ptr<ScrapBlock> scrap;
  if (next == nullptr && !is_stalled) {
    storage.count_loss(used + requested);
    return nullptr;
  }
  if (is_stalled) next = (scrap = std::make_unique<ScrapBlock>(2 * used + requested + kScrapRoom)).get();
  // The writer thread's core read this memory last. Clearing it takes all its cache lines at once, where events would
  // wait for each in turn, which can double their cost. A prefetch saves only half of that.
  if (old != nullptr && next->size() == BlockPool::kSmallBlockSize) std::memset(next->committed(), 0, next->room());
  if (old != nullptr) std::memcpy(next->committed(), old->committed(), used);
  let_go(writer);
  writer.scrap = std::move(scrap);
  return next;
}

void EventWriters::let_go(JavaWriter& writer) {
  Block* block = std::exchange(writer.block, nullptr);
  if (writer.scrap) {
    recorder_.storage().count_loss(block->unwritten().size());
    writer.scrap.reset();
  } else if (block != nullptr) {
    recorder_.storage().retire(*block);
  }
}

bool EventWriters::flush(Java java, ThreadState& thread, jobject object, size_t used, size_t requested) {
  const Ids& ids = ids_.get(java);
  JavaWriter* writer = of(thread);
  if (writer != nullptr && !writer->object.is(java, object)) writer = nullptr;
  if (writer != nullptr && used + requested == 0) {
    return_block(java, *writer);
    return false;
  }
  Block* block = nullptr;
  if (writer != nullptr) {
    writer->revoked = false;
    if (!thread.excluded) block = block_with_room(*writer, used, requested);
  }
  if (block == nullptr) {
    java->SetBooleanField(object, ids.valid, JNI_FALSE);
    return false;
  }
  writer->block = block;
  point_at(java, *writer, used);
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (writer->revoked) java->SetLongField(object, ids.max, 0);
  if (block->size() <= BlockPool::kLargestKeptBlock && !writer->scrap) return false;
  writer->shared.attention |= JavaWriter::kReturnBlock;
  return true;
}

void EventWriters::point_at(Java java, JavaWriter& writer, size_t used) {
  const Ids& ids = ids_.get(java);
  jobject object = writer.object.get();
  const Block* block = writer.block;
  const jlong start = block == nullptr ? 0 : address_of(block->committed());
  writer.shared.commit_word = block == nullptr ? nullptr : &block->commit_word();
  java->SetLongField(object, ids.start, start);
  java->SetLongField(object, ids.current, start + static_cast<jlong>(used));
  java->SetLongField(object, ids.max, block == nullptr ? 0 : address_of(block->end()));
  if (ids.commit_word != nullptr) java->SetLongField(object, ids.commit_word, address_of(writer.shared.commit_word));
}

void EventWriters::return_block(Java java, JavaWriter& writer) {
  writer.shared.attention &= ~JavaWriter::kReturnBlock;
  let_go(writer);
  point_at(java, writer, 0);
}

jlong EventWriters::commit(Java java, ThreadState& thread, jlong end) {
  JavaWriter* writer = of(thread);
  const auto* position = reinterpret_cast<const uint8_t*>(end);
  if (writer == nullptr || writer->block == nullptr) return end;
  const Block& block = *writer->block;
  if (position < block.committed() || position > block.end()) return end;
  const uint32_t attention = writer->shared.attention;
  if ((attention & JavaWriter::kRewrite) != 0) {
    writer->shared.attention &= ~JavaWriter::kRewrite;
    return address_of(block.committed());
  }
  block.commit(position);
  if (attention == 0) return end;
  return_block(java, *writer);
  return 0;
}

void EventWriters::remove(Java java, ThreadState& thread) {
  JavaWriter* writer = static_cast<JavaWriter*>(std::exchange(thread.java_writer, nullptr));
  if (writer == nullptr) return;
  if (auto* cache = static_cast<jobjectArray>(cache_.get())) {
    java->SetObjectArrayElement(cache, static_cast<jsize>(writer->thread_key % java->GetArrayLength(cache)), nullptr);
  }
  if (writer->scrap) let_go(*writer);
  Block* block = std::exchange(writer->block, nullptr);
  point_at(java, *writer, 0);
  if (block != nullptr) recorder_.storage().hand_on(*block);
  std::shared_ptr<JavaWriter> last;  // dropped after the lock is released
  const std::lock_guard lock(mutex_);
  last = std::move(writers_[writer]);
  writers_.erase(writer);
}

std::vector<std::shared_ptr<JavaWriter>> EventWriters::snapshot() {
  const std::lock_guard lock(mutex_);
  return writers_ | std::views::values | std::ranges::to<std::vector>();
}

void EventWriters::revoke_blocks(Java java, std::optional<Key> thread_key) {
  for (const auto& writer : snapshot()) {
    if (thread_key && writer->thread_key != *thread_key) continue;
    writer->revoked = true;
    java->SetLongField(writer->object.get(), ids_.get(java).max, 0);
  }
}

void EventWriters::request_rewrites(Java java) {
  for (const auto& writer : snapshot()) {
    if (jfieldID notified = ids_.get(java).notified) {
      java->SetBooleanField(writer->object.get(), notified, JNI_TRUE);
    } else {
      writer->shared.attention |= JavaWriter::kRewrite;
    }
  }
}

}  // namespace jfrnative::jdk
