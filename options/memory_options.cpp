#include "options/memory_options.h"

#include <algorithm>
#include <bit>

#include "support/error.h"

// The messages contain HotSpot's key phrases, which the JDK's tests look for.
namespace jfrnative::options {
namespace {

constexpr int64_t kKiB = 1024;
constexpr int64_t kMiB = 1024 * kKiB;
constexpr int64_t kDefaultMemory = 10 * kMiB;
constexpr int64_t kDefaultGlobalBuffer = 512 * kKiB;
constexpr int64_t kDefaultThreadBuffer = 8 * kKiB;
constexpr int64_t kDefaultCount = 20;
constexpr int64_t kLeastMemory = kMiB;
constexpr int64_t kLeastGlobalBuffer = 64 * kKiB;
constexpr int64_t kLeastThreadBuffer = 4 * kKiB;
constexpr int64_t kLeastCount = 2;
constexpr int64_t kLargestBuffer = 2048 * kMiB;
// These two keep every product within 63 bits.
constexpr int64_t kLargestCount = INT32_MAX;
constexpr int64_t kLargestMemory = kLargestBuffer * kLargestCount;

using Setting = std::optional<int64_t>;

void check_range(std::string_view key, Setting value, int64_t least, int64_t largest) {
  if (!value) return;
  if (*value < least) throw Error("\"{}\" is {}. This value is lower than the minimum of {}.", key, *value, least);
  if (*value > largest) {
    throw Error("\"{}\" is {}. This value is higher than the maximum size limit of {}.", key, *value, largest);
  }
}

void check_order(std::string_view small_key, Setting small, std::string_view large_key, Setting large) {
  if (small && large && *small > *large) {
    throw Error(R"(The value for option "{}" should not be larger than the value specified for option "{}".)",
                small_key, large_key);
  }
}

void check_given(Setting memory, Setting global, Setting count, Setting thread) {
  check_range("memorysize", memory, kLeastMemory, kLargestMemory);
  check_range("globalbuffersize", global, kLeastGlobalBuffer, kLargestBuffer);
  check_range("numglobalbuffers", count, kLeastCount, kLargestCount);
  check_range("threadbuffersize", thread, kLeastThreadBuffer, kLargestBuffer);
  check_order("globalbuffersize", global, "memorysize", memory);
  check_order("threadbuffersize", thread, "globalbuffersize", global);
  check_order("threadbuffersize", thread, "memorysize", memory);
  if (!global || !count) return;
  const int64_t product = *global * *count;
  check_range("globalbuffersize\" * \"numglobalbuffers", product, kLeastMemory, kLargestMemory);
  if (memory && product != *memory) {
    throw Error(R"("globalbuffersize" * "numglobalbuffers" is {}, but "memorysize" is {}. Leave one of them out.)",
                product, *memory);
  }
}

// Sizes in pages.
struct Buffers {
  int64_t size;
  int64_t count;
};

// As many buffers of at least `size` as fit, grown to use up what is left.
Buffers fill_memory(int64_t memory, int64_t size) {
  const int64_t count = std::max<int64_t>(memory / size, 1);
  return {memory / count, count};
}

// A power of two near a twentieth of the memory, halved while that wastes less.
int64_t choose_buffer_pages(int64_t memory, int64_t page_size) {
  const int64_t least = (memory * page_size < kDefaultMemory ? kLeastGlobalBuffer : kDefaultGlobalBuffer) / page_size;
  const auto share = static_cast<uint64_t>(std::clamp(memory / kDefaultCount, least, kMiB / page_size));
  auto size = static_cast<int64_t>(std::bit_floor(share));
  while (size > least && memory % size >= size / 2) size /= 2;
  return size;
}

Buffers choose_buffers(const RecorderOptions& given, int64_t memory, int64_t global, int64_t thread,
                       int64_t page_size) {
  const int64_t count = given.global_buffer_count.value_or(kDefaultCount);
  if (given.memory_size && given.global_buffer_size) return fill_memory(memory, global);
  if (given.memory_size && !given.global_buffer_count) {
    return fill_memory(memory, std::max(choose_buffer_pages(memory, page_size), thread));
  }
  if (given.global_buffer_size || (!given.memory_size && !given.thread_buffer_size)) return {global, count};
  const Buffers shares = fill_memory(memory, std::max<int64_t>(memory / count, 1));
  if (!given.thread_buffer_size || shares.size >= thread) return shares;
  return given.memory_size ? fill_memory(memory, thread) : Buffers{thread, shares.count};
}

}  // namespace

void reconcile_memory_options(RecorderOptions& options, int64_t page_size) {
  if (!options.memory_size && !options.global_buffer_size && !options.global_buffer_count &&
      !options.thread_buffer_size) {
    return;
  }
  check_given(options.memory_size, options.global_buffer_size, options.global_buffer_count, options.thread_buffer_size);

  const auto pages = [&](Setting size, int64_t unset) { return (size.value_or(unset) + page_size - 1) / page_size; };
  const int64_t thread = pages(options.thread_buffer_size, kDefaultThreadBuffer);
  const Buffers buffers = choose_buffers(options, pages(options.memory_size, kDefaultMemory),
                                         pages(options.global_buffer_size, kDefaultGlobalBuffer), thread, page_size);
  if (buffers.count < kLeastCount) {
    throw Error(
        "There is room for only one buffer. Decrease globalbuffersize/threadbuffersize or increase memorysize.");
  }
  if (buffers.size < thread) {
    throw Error(
        "A global buffer of {} bytes is smaller than a thread's. "
        "Decrease globalbuffersize or increase memorysize or adjust global/threadbuffersize.",
        buffers.size * page_size);
  }
  options.thread_buffer_size = thread * page_size;
  options.global_buffer_size = buffers.size * page_size;
  options.global_buffer_count = buffers.count;
  options.memory_size = buffers.size * buffers.count * page_size;
}

}  // namespace jfrnative::options
