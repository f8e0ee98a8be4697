#pragma once

#include <gmock/gmock.h>

#include <array>
#include <thread>

#include "chunk_reader.h"
#include "fake_jdk.h"
#include "recorder/recorder.h"
#include "repository/encoding.h"
#include "temporary_directory.h"

namespace jfrnative::test {

// A recorder with a host whose stack is one frame at the line that the thread has chosen, and the calls that jdk.jfr
// would make around it.
class FakeVm final : public Host {
 public:
  static inline thread_local int line = 1;

  explicit FakeVm(Sweeper::Limits limits = {}, const std::string& directory = "")
      : recorder(limits), repository(directory.empty() ? scratch.path() : directory) {
    recorder.set_host(*this);
    recorder.store_metadata(FakeMetadata().whole());
    recorder.output().set_repository(repository);
    method_.key = recorder.constants().intern(core().method, {{"name", "run"}}, Constants::Hold::kYes);
    for (const uint64_t id : {FakeMetadata::kSampleId, FakeMetadata::kDataLossId}) {
      recorder.event_types().change(id,
                                    [](EventSettings& settings) { settings.enabled = settings.stack_trace = true; });
    }
  }

  const CoreTypes& core() const { return recorder.schema().core(); }
  void rotate() { recorder.set_output(chunks.emplace_back(fmt::format("{}/{:05}.jfr", repository, chunks.size()))); }
  void start() {
    rotate();
    recorder.begin_recording();
  }
  std::vector<Event> stop() {
    recorder.set_output(std::nullopt);
    recorder.end_recording();
    std::vector<Event> events;
    for (const std::string& chunk : chunks) std::ranges::move(read_recording(chunk), std::back_inserter(events));
    return events;
  }

  // Waits for a sweep that begins now: one that is under way may have looked at the recorder as it was earlier.
  void sweep() {
    while (!recorder.sweeper().is_due()) recorder.constants().add(core().symbol, {{"string", std::string(1000, 'x')}});
    const uint64_t before = recorder.sweeper().finished();
    recorder.sweep_if_due();
    while (recorder.sweeper().finished() == before) std::this_thread::yield();
  }

  // An event whose stack, class and pooled string are all new, and can be told from its index.
  void emit(int64_t index) {
    const IdScope scope(recorder.threads(), recorder.threads().current());
    line = static_cast<int>(index);
    recorder.constants().define(core().string, index + 1, Bytes{3, 1, static_cast<uint8_t>('a' + index % 26)});
    Bytes pooled{static_cast<uint8_t>(StringEncoding::kPooled)};
    append_varint(pooled, index + 1);
    const Key type = recorder.constants().add(core().java_class, {{"name", fmt::format("C{}", index)}});
    recorder.emit(sample, {{"index", index}, {"text", Value::encoded(pooled)}, {"type", type}});
  }
  static bool is_whole(const Event& event) {
    const int64_t index = std::stoll(event.at("index"));
    return event.at("stackTrace") == fmt::format("0/[run/{}/0/Interpreted]", index) &&
           event.at("text") == std::string(1, static_cast<char>('a' + index % 26)) &&
           event.at("type") == fmt::format("null/C{}", index) && event.at("eventThread") == "worker/null";
  }

  void identify(ThreadState& thread) override {
    if (thread.key != 0) return;
    thread.key = recorder.constants().add(core().thread, {{"javaName", "worker"}}, Constants::Hold::kYes);
  }
  size_t fingerprint_stack(ThreadState& /*thread*/, std::span<uint64_t> words, int /*max_frames*/) override {
    words[0] = line;
    return 1;
  }
  bool decode_stack(ThreadState& /*thread*/, std::span<const uint64_t> /*fingerprint*/, int max_frames,
                    std::vector<Frame>& frames) override {
    decodes++;
    for (int i = 0; i < std::min(depth, max_frames); i++)
      frames.push_back({&method_, line + i, 0, FrameType::kInterpreted});
    return true;
  }
  void revoke_blocks() override {}
  void forget_keys() override {}

  TemporaryDirectory scratch;
  Recorder recorder;
  EventType& sample = recorder.event_type("test.Sample");
  std::string repository;
  std::vector<std::string> chunks;
  std::atomic<int> decodes = 0;
  int depth = 1;

 private:
  MethodInfo method_{0, "Program", "run"};
};

}  // namespace jfrnative::test
