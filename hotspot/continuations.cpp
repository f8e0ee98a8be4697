#include "hotspot/continuations.h"

#include <algorithm>

#include "hotspot/quiet_jni.h"

namespace jfrnative::hotspot {
namespace {

constexpr const char* kContinuationClass = "jdk/internal/vm/Continuation";
constexpr const char* kEntryMethod = "enterSpecial";
constexpr const char* kChunkType = "Ljdk/internal/vm/StackChunk;";

// Natives of the JDK, which we call as the C functions that they are: a call through Java costs several times more.
using CurrentCarrier = jobject (*)(JNIEnv*, jclass);
using CopyMemory = void (*)(JNIEnv*, jobject unsafe, jobject from, jlong from_offset, jobject to, jlong to_offset,
                            jlong size);

}  // namespace

bool Continuations::is_entry(const Methods& methods, Address method) {
  return methods.is_native(method) && methods.is_named(method, kContinuationClass, kEntryMethod);
}

void Continuations::prepare(JNIEnv* env, const Methods& methods) {
  if (ready() || failed()) return;
  const QuietJni jni(env);
  jclass thread = jni.find_class("java/lang/Thread");
  jclass continuation = jni.find_class(kContinuationClass);
  jclass chunk = jni.find_class("jdk/internal/vm/StackChunk");
  jclass unsafe = jni.find_class("jdk/internal/misc/Unsafe");
  auto function = [&](jmethodID id) {
    return id && methods.is_native(Methods::of(id)) ? methods.native_function(Methods::of(id)) : 0;
  };
  bool complete = true;
  auto keep = [&complete](auto& member, auto value) {
    if (value) member = value;
    complete = complete && value;
  };

  keep(entry_, jni.static_method(continuation, kEntryMethod, "(Ljdk/internal/vm/Continuation;ZZ)V"));
  keep(continuation_, jni.field(thread, "cont", "Ljdk/internal/vm/Continuation;"));
  keep(tail_, jni.field(continuation, "tail", kChunkType));
  keep(parent_, jni.field(chunk, "parent", kChunkType));
  keep(sp_, jni.field(chunk, "sp", "I"));
  keep(bottom_, jni.field(chunk, "bottom", "I"));
  keep(current_carrier_, function(jni.static_method(thread, "currentCarrierThread", "()Ljava/lang/Thread;")));
  keep(copy_memory_, function(jni.method(unsafe, "copyMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJ)V")));
  jmethodID of_chunk = jni.method(chunk, "isEmpty", "()Z");
  keep(chunk_header_, of_chunk ? methods.instance_size(Methods::of(of_chunk)) : 0);
  state_.store(complete ? State::kReady : State::kFailed, std::memory_order_release);
}

FrozenStack::FrozenStack(JNIEnv* env, const Continuations& continuations)
    : env_(env), ids_(continuations), has_local_frame_(env->PushLocalFrame(8) == JNI_OK) {}

FrozenStack::~FrozenStack() {
  if (has_local_frame_) env_->PopLocalFrame(nullptr);
}

bool FrozenStack::next_chunk() {
  window_begin_ = window_end_ = 0;
  do {
    if (jobject newer = chunk_) {
      chunk_ = env_->GetObjectField(newer, ids_.parent_);
      if (chunk_) env_->DeleteLocalRef(newer);
    } else {
      jobject carrier = reinterpret_cast<CurrentCarrier>(ids_.current_carrier_.load())(env_, nullptr);
      jobject continuation = env_->GetObjectField(carrier, ids_.continuation_);
      chunk_ = continuation ? env_->GetObjectField(continuation, ids_.tail_) : nullptr;
    }
    if (!chunk_) return false;
    top_ = env_->GetIntField(chunk_, ids_.sp_);
    bottom_ = env_->GetIntField(chunk_, ids_.bottom_);
  } while (top_ >= bottom_);
  return true;
}

bool FrozenStack::copy_around(Index index) {
  // A walk moves towards the bottom, but looks back a little within a frame.
  constexpr Index kLookBack = 16;
  if (index < 0 || index >= bottom_) return false;
  window_begin_ = std::max<Index>(index - kLookBack, 0);
  window_end_ = std::min<Index>(window_begin_ + std::ssize(window_), bottom_);
  reinterpret_cast<CopyMemory>(ids_.copy_memory_.load())(
      env_, nullptr, chunk_, static_cast<jlong>(ids_.chunk_header_ + window_begin_ * kWord), nullptr,
      reinterpret_cast<jlong>(window_.data()), static_cast<jlong>((window_end_ - window_begin_) * kWord));
  return true;
}

}  // namespace jfrnative::hotspot
