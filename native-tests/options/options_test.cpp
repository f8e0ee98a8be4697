#include "options/options.h"

#include <gmock/gmock.h>

#include <random>

#include "error_of.h"
#include "options/arguments.h"
#include "options/memory_options.h"

namespace jfrnative::options {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Options parse_text(std::string_view text) {
  return parse_options(split_words(text));
}

TEST(Options, TakesEveryFormOfTheFlags) {
  const Options options = parse_text(
      "-XX:StartFlightRecording -XX:StartFlightRecording=name=a -XX:StartFlightRecording:name=b -XX:-FlightRecorder "
      "-XX:+FlightRecorder -XX:FlightRecorderOptions=dumppath=x -Xlog:gc,jfr "
      "-XX:FlightRecorderOptions:repository=\"a, b\", StackDepth = 9999,maxchunksize=2M,preserve-repository,");
  EXPECT_THAT(options.recordings, ElementsAre("dumponexit=false", "name=a", "name=b"));
  EXPECT_EQ(options.flight_recorder, true);
  EXPECT_EQ(options.logging.at(0).selections.size(), 1);
  EXPECT_EQ(options.recorder.repository, "a, b");
  EXPECT_EQ(options.recorder.stack_depth, 9999);
  EXPECT_EQ(options.recorder.max_chunk_size, 2 << 20);
  EXPECT_EQ(options.recorder.preserve_repository, true);
  EXPECT_EQ(options.recorder.dump_path, std::nullopt);
  EXPECT_EQ(options.recorder.memory_size, std::nullopt);
}

TEST(Options, NamesWhatIsWrong) {
  const std::string keys = "-XX:FlightRecorderOptions:";
  const std::pair<std::string, std::string> cases[] = {
      {"-XX:StartFlightRecordng=a", "Did you mean '-XX:StartFlightRecording'?"},
      {"-XX:-FlightRecorder -XX:StartFlightRecording", "cannot be used with -XX:-FlightRecorder"},
      {"-Xlog:jfr+sytem", "'sytem'. Did you mean 'system'?"},
      {"-Xlog:jfr=dbug", "Did you mean 'debug'?"},
      {"-Xlog:jfr::uptim", "Did you mean 'uptime'?"},
      {keys + "stakdepth=1", "'stakdepth'. Did you mean 'stackdepth'?"},
      {keys + "stackdepth=1,stackdepth=2", "given twice"},
      {keys + "maxage=1s", "Use -XX:StartFlightRecording:maxage"},
      {keys + "repository=\"a", "quote is not closed"},
      {keys + "repository=", "needs a value"},
      {keys + "maxchunksize=1k", "at least 1048576"},
      {keys + "maxchunksize=-", "memory size value: negative values not allowed"},
      {keys + "memorysize", "memory size value: syntax error, value is null"},
      {keys + "memorysize=99999999999g", "memory size value: invalid value"},
      {keys + "numglobalbuffers=0x15", "argument 'numglobalbuffers'. Could not parse: 0x15."},
      {keys + "retransform=0", "Boolean parsing error in command argument 'retransform'. Could not parse: 0."},
      {keys + "threadbuffersize=4G", "higher than the maximum size limit"},
      {keys + "globalbuffersize=64k,numglobalbuffers=3", "lower than the minimum"},
      {keys + "memorysize=1m,globalbuffersize=1m", "Decrease globalbuffersize/threadbuffersize"},
      {keys + "memorysize=1m,threadbuffersize=2m", "\"threadbuffersize\" should not be larger"},
      {keys + "memorysize=12240k,globalbuffersize=720k,numglobalbuffers=19", "Leave one of them out"}};
  for (const auto& bad : cases) EXPECT_THAT(error_of([&] { parse_text(bad.first); }), HasSubstr(bad.second));
}

TEST(Options, ClaimsOnlyItsOwnWords) {
  for (const char* word : {"-XX:+FlightRecorder", "-XX:startflightrecording", "-Xlog", "-Xlog:system+jfr"}) {
    EXPECT_TRUE(is_recorder_word(word)) << word;
  }
  for (const char* word : {"", "-XX:", "-XX:+UseG1GC", "-Xlog:gc*:jfr", "-Xlog:help", "-Xloggc:jfr", "-Xlog:async"}) {
    EXPECT_FALSE(is_recorder_word(word)) << word;
  }
}

TEST(Words, MeanTheSameWithTheirQuotesOrWithout) {
  EXPECT_THAT(split_words(" -a=f=\"x -y.jfr\",n=1\r\n-b "), ElementsAre("-a=f=\"x -y.jfr\",n=1", "-b"));
  EXPECT_THAT(split_words("-a=f=x - y.jfr,n=Bob's -b"), ElementsAre("-a=f=x - y.jfr,n=Bob's", "-b"));
  EXPECT_THAT(split_words("-a \"-b=c -d\""), ElementsAre("-a", "-b=c -d"));
}

TEST(Words, SurviveJoiningAndSplitting) {
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::vector<std::string> words(random() % 4);
    for (std::string& word : words) {
      for (auto left = random() % 6; left > 0; --left) word += "--a=:, '\"\\\n"[random() % 11];
    }
    ASSERT_EQ(split_words(join_words(words)), words);
  }
}

TEST(Arguments, HaveTypes) {
  const std::vector<Argument> list = parse_arguments("name='a b'  size=3G delay=2m begin=-1h zero=0 bare=5", ' ');
  ASSERT_EQ(list.size(), 6);
  EXPECT_EQ(list[0].as_text(), "a b");
  EXPECT_EQ(list[1].as_memory_size(), int64_t{3} << 30);
  EXPECT_EQ(list[2].as_time_span(), std::chrono::minutes(2));
  EXPECT_EQ(list[3].as_time_span(), std::chrono::hours(-1));
  EXPECT_EQ(list[4].as_time_span().count(), 0);
  EXPECT_THAT(error_of([&] { list[5].as_time_span(); }), HasSubstr("unit required"));
  EXPECT_THAT(error_of([&] { list[1].as_time_span(); }), HasSubstr("illegal unit"));
}

TEST(MemoryOptions, AgreeOrAreRefused) {
  std::mt19937_64 random(1);
  const auto maybe = [&](int bits) -> std::optional<int64_t> {
    if (random() % 2 == 0) return std::nullopt;
    const uint64_t limit = uint64_t{2} << (random() % bits);
    return random() % limit;
  };
  int accepted = 0;
  for (int round = 0; round < 20000; ++round) {
    const int64_t page = round % 2 == 0 ? 4096 : 65536;
    RecorderOptions sizes{.global_buffer_count = maybe(34),
                          .global_buffer_size = maybe(33),
                          .thread_buffer_size = maybe(33),
                          .memory_size = maybe(62)};
    if (error_of([&] { reconcile_memory_options(sizes, page); }) != "no error" || !sizes.memory_size) continue;
    ASSERT_EQ(*sizes.global_buffer_size * *sizes.global_buffer_count, *sizes.memory_size);
    ASSERT_LE(*sizes.thread_buffer_size, *sizes.global_buffer_size);
    ASSERT_EQ(*sizes.global_buffer_size % page, 0);
    ASSERT_GE(*sizes.global_buffer_count, 2);
    ++accepted;
  }
  EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace jfrnative::options
