#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "recorder/constants.h"
#include "recorder/encoder.h"
#include "recorder/host.h"
#include "recorder/stack_cache.h"

namespace jfrnative {

// Gives stack traces their keys: by fingerprint where the stack is known, by decoding it where it is not.
class Stacks {
 public:
  static constexpr int kMaxDepth = 2048;
  static constexpr int64_t kNoFilter = -1;

  // Frames that match are left out. What is not given matches everything.
  struct FilterRule {
    std::optional<std::string> class_name;
    std::optional<std::string> method_name;
  };

  Stacks(Schema& schema, Constants& constants) : schema_(schema), constants_(constants) {}

  int depth() const { return depth_.load(std::memory_order_relaxed); }
  void set_depth(int depth);
  // Whether a stack whose frames were all skipped or filtered has a key, and not 0. Before anything records.
  void set_keeps_empty(bool keeps) { keeps_empty_ = keeps; }
  int64_t add_filter(std::vector<FilterRule> rules);
  void remove_filter(int64_t id);

  // These need an IdScope. A thread without Java frames gives the key 0.
  Key current(Host& host, ThreadState& thread, int skip, int64_t filter = kNoFilter);
  // More frames than depth() are cut off, and mark the stack as truncated.
  Key intern(std::span<const Frame> frames);
  // For frames that are within the depth.
  Key intern(std::span<const Frame> frames, bool truncated);

  // What has been spent on stacks since they were last forgotten.
  size_t footprint() const { return footprint_.load(std::memory_order_relaxed); }
  // Starts afresh. Returns the old cache, which threads may be reading until their scopes end.
  std::unique_ptr<StackCache> forget();

 private:
  struct Encoders {
    Encoder frame;
    Encoder trace;
  };

  Key decode(Host& host, ThreadState& thread, int skip, int64_t filter, std::span<const uint64_t> words, uint64_t hash);
  void apply_filter(int64_t id, std::vector<Frame>& frames);
  const Encoders& encoders();

  Schema& schema_;
  Constants& constants_;
  std::atomic<int> depth_ = 64;
  std::atomic<bool> keeps_empty_ = true;
  std::unique_ptr<StackCache> owned_cache_ = std::make_unique<StackCache>();
  std::atomic<StackCache*> cache_ = owned_cache_.get();
  std::atomic<size_t> footprint_ = 0;
  std::atomic<Key> newest_key_ = 0;

  std::once_flag prepared_;
  std::optional<Encoders> encoders_;

  std::mutex filters_mutex_;
  HashMap<uint64_t, std::vector<FilterRule>> filters_;
  int64_t next_filter_ = 0;
};

}  // namespace jfrnative
