#include "recorder/stacks.h"

#include <algorithm>
#include <array>

#include "repository/encoding.h"

namespace jfrnative {
namespace {

constexpr int kFramesForFilter = 32;  // walked beyond the depth, to make up for those that a filter drops
constexpr size_t kWordsPerFrame = 2;
constexpr size_t kExtraWords = 16;
constexpr size_t kCostOfEntry = 200;

constexpr std::pair<FrameType, std::string_view> kFrameTypeNames[] = {
    {FrameType::kInterpreted, "Interpreted"}, {FrameType::kCompiled, "JIT compiled"}, {FrameType::kInlined, "Inlined"},
    {FrameType::kNative, "Native"},           {FrameType::kUnknown, "Unknown"},
};

// One more than is kept, to tell whether the stack is truncated.
int frames_to_walk(int depth, int skip, int64_t filter) {
  return skip + depth + 1 + (filter == Stacks::kNoFilter ? 0 : kFramesForFilter);
}

}  // namespace

void Stacks::set_depth(int depth) {
  depth_ = std::clamp(depth, 1, kMaxDepth);
}

int64_t Stacks::add_filter(std::vector<FilterRule> rules) {
  const std::lock_guard lock(filters_mutex_);
  filters_[next_filter_] = std::move(rules);
  return next_filter_++;
}

void Stacks::remove_filter(int64_t id) {
  const std::lock_guard lock(filters_mutex_);
  filters_.erase(id);
}

void Stacks::apply_filter(int64_t id, std::vector<Frame>& frames) {
  const std::lock_guard lock(filters_mutex_);
  const auto rules = filters_.find(id);
  if (rules == filters_.end()) return;
  std::erase_if(frames, [&](const Frame& frame) {
    return std::ranges::any_of(rules->second, [&](const FilterRule& rule) {
      return (!rule.class_name || rule.class_name == frame.method->class_name) &&
             (!rule.method_name || rule.method_name == frame.method->name);
    });
  });
}

Key Stacks::current(Host& host, ThreadState& thread, int skip, int64_t filter) {
  skip = std::clamp(skip, 0, kMaxDepth);
  const int depth = this->depth();
  const int max_frames = frames_to_walk(depth, skip, filter);
  // The host may run Java, which may record on this thread, so the words are taken out of its reach.
  std::vector<uint64_t> buffer = std::move(thread.stack_words);
  const size_t capacity = max_frames * kWordsPerFrame + kExtraWords;
  if (buffer.size() < capacity) buffer.resize(capacity);

  // The first word is what was asked for, since that changes the answer too.
  buffer[0] = static_cast<uint64_t>(filter) << 32 | depth << 16 | skip;
  const size_t length = host.fingerprint_stack(thread, std::span(buffer).subspan(1), max_frames);
  const std::span<const uint64_t> words(buffer.data(), 1 + length);
  const uint64_t hash = hash_bytes({reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes()});
  Key key = length == 0 ? 0 : cache_.load(std::memory_order_acquire)->find(words, hash);
  if (key == 0) key = decode(host, thread, skip, filter, words, hash);
  thread.stack_words.swap(buffer);
  return key;
}

Key Stacks::decode(Host& host, ThreadState& thread, int skip, int64_t filter, std::span<const uint64_t> words,
                   uint64_t hash) {
  // Taken before the key is: a key from before forget() must not get into the new cache.
  StackCache& cache = *cache_.load(std::memory_order_acquire);
  const size_t depth = words[0] >> 16 & 0xFFFF;
  const int max_frames = frames_to_walk(static_cast<int>(depth), skip, filter);
  std::vector<Frame> frames;
  frames.reserve(max_frames);
  const bool cacheable = host.decode_stack(thread, words.subspan(1), max_frames, frames) && words.size() > 1;
  const bool has_frames = !frames.empty();
  const bool walk_was_cut = frames.size() == static_cast<size_t>(max_frames);
  frames.erase(frames.begin(), frames.begin() + std::min<ptrdiff_t>(skip, std::ssize(frames)));
  if (filter != kNoFilter) apply_filter(filter, frames);

  const auto kept = std::span(frames).first(std::min(frames.size(), depth));
  const bool has_key = keeps_empty_ ? has_frames : !kept.empty();
  const Key key = has_key ? intern(kept, walk_was_cut || frames.size() > depth) : 0;
  if (cacheable && key != 0) {
    cache.insert(words, hash, key);
    footprint_ += words.size_bytes() + kCostOfEntry / 2;
  }
  return key;
}

Key Stacks::intern(std::span<const Frame> frames) {
  if (frames.empty()) return 0;
  const size_t depth = this->depth();
  return intern(frames.first(std::min(frames.size(), depth)), frames.size() > depth);
}

Key Stacks::intern(std::span<const Frame> frames, bool truncated) {
  const Encoders& encoders = this->encoders();
  Bytes array(kMaxVarintSize + frames.size() * encoders.frame.max_size({}));
  uint8_t* end = put_varint(array.data(), frames.size());
  for (const Frame& frame : frames) {
    end = encoders.frame.encode(
        end, std::array<Value, 4>{frame.method->key, frame.line, frame.bytecode_index, static_cast<int>(frame.type)});
  }
  Bytes trace;
  encoders.trace.append(trace, std::array<Value, 2>{truncated, Value::encoded({array.data(), end})});
  const Key key = constants_.intern(encoders.trace.type(), trace);
  if (key > newest_key_.load(std::memory_order_relaxed)) {
    newest_key_.store(key, std::memory_order_relaxed);
    footprint_ += trace.size() + kCostOfEntry;
  }
  return key;
}

const Stacks::Encoders& Stacks::encoders() {
  const CoreTypes& core = schema_.core();
  std::call_once(prepared_, [&] {
    for (const auto& [type, name] : kFrameTypeNames) {
      constants_.define(core.frame_type, static_cast<Key>(type), {{"description", name}});
    }
    encoders_ = {{core.stack_frame, std::array<std::string_view, 4>{"method", "lineNumber", "bytecodeIndex", "type"}},
                 {core.stack_trace, std::array<std::string_view, 2>{"truncated", "frames"}}};
  });
  return *encoders_;
}

std::unique_ptr<StackCache> Stacks::forget() {
  auto old = std::exchange(owned_cache_, std::make_unique<StackCache>());
  cache_.store(owned_cache_.get(), std::memory_order_release);
  footprint_ = 0;
  return old;
}

}  // namespace jfrnative
