#pragma once

#include "host/sampling/signal_stacks.h"
#include "image/image_threads.h"

namespace jfrnative::image {

// Samples the threads that run Java code, wherever a signal finds them. A process has at most one.
class ImageSamples : public host::SampleSource {
 public:
  ImageSamples(ImageHost& host, const ImageThreads& threads);

  void close(jdk::Java java) override;
  std::vector<Key> list(jdk::Java java, host::SampleKind kind) override;
  size_t sample(jdk::Java java, host::SampleKind kind, std::span<const Key> threads,
                const host::SampleSink& sink) override;
  size_t collect(jdk::Java java, const host::SampleSink& sink) override;

 private:
  static void walk_in_handler(void* trace, jint depth, void* context);
  void take_answer(jdk::Java java, const host::SignalStacks::Answer& answer, const host::SampleSink& sink);

  static inline FrameWalker* walker_ = nullptr;  // a handler has no other way to it

  ImageHost& host_;
  const ImageThreads& threads_;
  host::SignalStacks signals_;
  HashMap<Key, ImageThreads::Running> listed_;
  HashMap<uint64_t, Key> asked_;  // by the id in the OS, until they answer
};

}  // namespace jfrnative::image
