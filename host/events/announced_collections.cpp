#include "host/events/announced_collections.h"

#include <algorithm>
#include <array>

#include "jdk/glue.h"

namespace jfrnative::host {
namespace {

using jdk::Java;

constexpr int64_t kTicksPerMilli = kTicksPerSecond / 1000;
constexpr size_t kMostUnclaimedPauses = 1024;
constexpr std::chrono::seconds kLongestSettling(2);

MemoryState read_memory_state(Java java, jlongArray array) {
  std::array<jlong, 6> sizes{};
  java->GetLongArrayRegion(array, 0, sizes.size(), sizes.data());
  const auto at = [&](size_t index) {
    return sizes[index] < 0 ? MemorySizes() : MemorySizes{sizes[index], sizes[index + 1]};
  };
  return {.heap = at(0), .metaspace = at(2), .class_space = at(4)};
}

}  // namespace

AnnouncedCollections::AnnouncedCollections(const EventContext& context, CollectionWriter& writer)
    : context_(context),
      writer_(writer),
      names_(context.structs ? std::optional(hotspot::name_collectors(*context.structs)) : std::nullopt) {}

void AnnouncedCollections::turn(Java java, bool on, bool has_exact_pauses) {
  if (on && listener_.get() == nullptr && java.load_class("com/sun/management/GcInfo") != nullptr) {
    const char* descriptor = "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;JJ[J[J)V";
    jclass type = jdk::define_glue(java, "jfrnative/CollectionListener",
                                   std::array{jdk::native_method("collected", descriptor, on_collected)});
    listener_ = {
        java, java.checked(java->NewObject(type, java.method(type, "<init>", "(J)V"), reinterpret_cast<jlong>(this)))};
  }
  if (listener_.get() == nullptr || on == is_on_) return;
  has_exact_pauses_ = has_exact_pauses;
  java.call<void>(listener_.get(), "turn", "(Z)V", static_cast<jboolean>(on));
  const auto count = java.call<jlong>(listener_.get(), "count", "()J");
  const std::lock_guard lock(mutex_);
  announced_ = count;
  next_id_ = std::max<int64_t>(next_id_, count);
  is_on_ = on;
}

void AnnouncedCollections::settle(Java java) {
  if (!is_on_) return;
  const auto count = java.call<jlong>(listener_.get(), "count", "()J");
  std::unique_lock lock(mutex_);
  // If some never come, we do not wait for them again.
  if (!progress_.wait_for(lock, kLongestSettling, [&] { return announced_ >= count; })) announced_ = count;
}

void AnnouncedCollections::add_pause(const Pause& pause) {
  const std::lock_guard lock(mutex_);
  if (pauses_.size() == kMostUnclaimedPauses) pauses_.pop_front();
  pauses_.push_back(pause);
}

std::vector<Pause> AnnouncedCollections::take_pauses(const Pause& during) {
  const auto is_within = [&](const Pause& pause) {
    return pause.start + pause.duration >= during.start - kTicksPerMilli &&
           pause.start <= during.start + during.duration + kTicksPerMilli;
  };
  std::vector<Pause> taken;
  const std::lock_guard lock(mutex_);
  std::ranges::copy_if(pauses_, std::back_inserter(taken), is_within);
  std::erase_if(pauses_, is_within);
  return taken;
}

void AnnouncedCollections::on_collected(JNIEnv* env, jclass /*glue*/, jlong address, jstring name, jstring action,
                                        jstring cause, jlong end_millis, jlong millis, jlongArray before,
                                        jlongArray after) noexcept {
  auto& self = *reinterpret_cast<AnnouncedCollections*>(address);
  in_callback(self.context_.recorder(), env, [&](Java java) {
    const Moment now = self.context_.recorder().clock().moment();
    const std::string cause_text = java.text(cause);
    self.write(java.text(name), java.text(action),
               {.cause = cause_text == "No GC" ? nullptr : cause_text.c_str(),
                .start = now.ticks - now.epoch_nanos + (end_millis - millis) * kTicksPerMilli,
                .duration = millis * kTicksPerMilli,
                .before = read_memory_state(java, before),
                .after = read_memory_state(java, after)});
  });
  const std::lock_guard lock(self.mutex_);
  self.announced_++;
  self.progress_.notify_all();
}

void AnnouncedCollections::write(const std::string& bean, std::string_view action, Collection collection) {
  const Pause whole{collection.start, collection.duration};
  // A concurrent collector announces each pause, and then the cycle that they belong to.
  if (action != "end of GC cycle" && bean.ends_with(" Pauses")) {
    if (!has_exact_pauses_) add_pause(whole);
    return;
  }
  const std::vector<Pause> pauses = action == "end of GC cycle" ? take_pauses(whole) : std::vector{whole};
  collection.id = next_id_++;
  collection.pauses = pauses;
  collection.is_young = action == "end of minor GC" || bean == "ZGC Minor Cycles";
  collection.name = bean.c_str();
  if (names_)
    collection.name = collection.is_young ? names_->young : action == "end of major GC" ? names_->full : names_->old;
  writer_.write(collection);
}

}  // namespace jfrnative::host
