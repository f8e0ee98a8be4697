#include "image/frame_walker.h"

namespace jfrnative::image {
namespace {

constexpr uintptr_t kStackAlignment = 16;
constexpr int kSizeBits = 24;  // of an entry; the rest is the low part of the address
constexpr int kIpBits = 64 - kSizeBits;

uintptr_t return_address_under(uintptr_t sp) {
  return reinterpret_cast<const uintptr_t*>(sp)[-1];
}

}  // namespace

[[gnu::always_inline]] inline int32_t FrameWalker::frame_size(JNIEnv* env, uintptr_t ip) {
  std::atomic<uint64_t>& slot = sizes_[ip % kEntries];
  const uint64_t entry = slot.load(std::memory_order_relaxed);
  // The bits that choose the slot need not be kept.
  const uint64_t key = ip / kEntries;
  if (entry << kSizeBits == key << kSizeBits) [[likely]] {
    return static_cast<int32_t>(static_cast<int64_t>(entry) >> kIpBits);
  }
  const jlong size = queries_.frame_size(env, ip);
  if (size != 0) slot.store(static_cast<uint64_t>(size) << kIpBits | key, std::memory_order_relaxed);
  return static_cast<int32_t>(size);
}

// Leaves `frame` without an address unless it has met one that is not the image's.
size_t FrameWalker::follow(JNIEnv* env, CodeFrame& frame, uintptr_t stack_top, std::span<uint64_t> ips) {
  size_t count = 0;
  for (auto [ip, sp] = frame; count < ips.size();) {
    const int32_t size = frame_size(env, ip);
    if (size == 0 || (size > 0 && sp + size >= stack_top)) return count;
    ips[count++] = ip;
    if (size > 0) {
      sp += size;
      ip = return_address_under(sp);
    } else {
      CodeFrame caller{ip, sp};
      if (!queries_.caller_of_c(env, &caller)) break;
      ip = caller.ip;
      sp = caller.sp;
    }
  }
  frame = {};
  return count;
}

size_t FrameWalker::walk(JNIEnv* env, std::span<uint64_t> ips) {
  CodeFrame top;
  return queries_.caller_of_c(env, &top) ? walk(env, top, ips) : 0;
}

size_t FrameWalker::walk(JNIEnv* env, CodeFrame top, std::span<uint64_t> ips) {
  return follow(env, top, UINTPTR_MAX, ips);
}

size_t FrameWalker::walk_interrupted(JNIEnv* env, CodeFrame top, std::span<uint64_t> ips) {
  const uintptr_t stack_top = queries_.stack_top_in_java(env);
  const int32_t size = frame_size(env, top.ip);
  if (size <= 0 || ips.empty()) return 0;
  // A method makes and drops its frame in one step. Without it, only the return address is on the stack.
  const uintptr_t sp = top.sp + (top.sp % kStackAlignment == 0 ? size : sizeof(uintptr_t));
  if (sp >= stack_top) return 0;
  ips[0] = top.ip;
  CodeFrame caller{return_address_under(sp), sp};
  const size_t count = follow(env, caller, stack_top, ips.subspan(1));
  return caller.sp == 0 ? 1 + count : 0;
}

}  // namespace jfrnative::image
