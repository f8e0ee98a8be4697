// What the C interface costs, through the shared library, in a real VM that records to disk. Read the CPU column.
#include <benchmark/benchmark.h>
#include <jfrnative.h>

#include <array>
#include <chrono>
#include <thread>

#include "embedded_vm.h"

namespace {

const jfrnative_event* declare(const char* name, uint32_t flags) {
  const std::array<jfrnative_field, 3> fields{
      {{"id", JFRNATIVE_INT}, {"size", JFRNATIVE_LONG}, {"ratio", JFRNATIVE_DOUBLE}}};
  const jfrnative_event_info info{sizeof info, name, fields.data(), fields.size(), flags};
  const jfrnative_event* event = nullptr;
  if (jfrnative_declare_event(&info, &event) != JFRNATIVE_OK) throw jfrnative::Error("{}", jfrnative_last_error());
  return event;
}

[[gnu::always_inline]] inline bool commit_if_enabled(const jfrnative_event* event, int64_t number) {
  if (!jfrnative_is_enabled(event)) return false;
  const std::array values{jfrnative_integer(number), jfrnative_integer(number * 64), jfrnative_real(0.5)};
  return jfrnative_commit(event, 0, 0, values.data(), values.size()) == JFRNATIVE_OK;
}

// No disk keeps up with an unbroken stream, and a dropped event is cheaper than a kept one. So there are pauses.
void enabled_event(benchmark::State& state, const jfrnative_event* event) {
  constexpr int kBurst = 10'000;
  int64_t dropped = 0;
  while (state.KeepRunningBatch(kBurst)) {
    for (int i = 0; i < kBurst; i++) dropped += !commit_if_enabled(event, i);
    state.PauseTiming();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    state.ResumeTiming();
  }
  state.counters["dropped_percent"] = 100.0 * static_cast<double>(dropped) / static_cast<double>(state.iterations());
}

void disabled_event(benchmark::State& state, const jfrnative_event* event) {
  for ([[maybe_unused]] auto step : state) commit_if_enabled(event, 1);
}

void read_clock(benchmark::State& state) {
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(jfrnative_now());
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const jfrnative::EmbeddedVm java(JDK_HOME "/lib/server/libjvm.so",
                                   {"-agentpath:" LIBRARY "=-XX:StartFlightRecording:settings=none,maxsize=50m"});
  benchmark::RegisterBenchmark("three_fields", enabled_event, declare("bench.On", JFRNATIVE_HAS_THREAD))
      ->Iterations(3'000'000);
  benchmark::RegisterBenchmark("disabled", disabled_event, declare("bench.Off", JFRNATIVE_OFF_BY_DEFAULT));
  benchmark::RegisterBenchmark("clock_alone", read_clock);
  benchmark::RunSpecifiedBenchmarks();
  return java.vm->DestroyJavaVM();
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 1;
}
