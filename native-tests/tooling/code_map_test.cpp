#include "tooling/code_map.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstring>

#include "support/file.h"
#include "temporary_directory.h"

namespace jfrnative::tooling {
namespace {

struct CodeMapTest : testing::Test {
  Code code(std::string name, size_t offset, size_t size) const {
    return {std::move(name), bytes_of(memory).subspan(offset, size)};
  }
  uintptr_t address(size_t offset) const { return reinterpret_cast<uintptr_t>(memory.data()) + offset; }

  const std::string memory = "0123456789abcdefghijklmnopqrstuvwxyz";
  TemporaryDirectory tmp;
  CodeMap map;
};

// Takes values off the front of a jitdump file.
struct DumpReader {
  template <typename T>
  T take() {
    T value{};
    std::memcpy(&value, text(sizeof value).data(), sizeof value);
    return value;
  }
  std::string text(size_t size) { return std::exchange(bytes, bytes.substr(size)).substr(0, size); }
  std::string name() { return text(bytes.find('\0') + 1).c_str(); }  // NOLINT(readability-redundant-string-cstr)
  DumpReader record(uint32_t type) {
    EXPECT_EQ(take<uint32_t>(), type);
    const auto size = take<uint32_t>();
    EXPECT_GT(take<uint64_t>(), 0);
    return {text(size - 16)};
  }

  std::string bytes;
};

TEST_F(CodeMapTest, NamesMethodsAsSourceCodeDoes) {
  EXPECT_EQ(method_code_name("a/B$C", "run", "(Z[[JLjava/lang/String;)[La/D;"),
            "a.D[] a.B$C.run(boolean, long[][], java.lang.String)");
  EXPECT_EQ(method_code_name("B", "<init>", "()V"), "void B.<init>()");
  EXPECT_THROW(method_code_name("B", "run", "(L"), Error);
}

TEST_F(CodeMapTest, PerfMapKeepsUnloadedCodeUntilItsPlaceIsTaken) {
  const std::string path = tmp / fmt::format("perf-{}.map", getpid());
  std::filesystem::create_symlink(tmp / "victim", path);
  map.add_sink([&] { return open_perf_map(tmp.path()); });
  map.load(code("two\nlines", 0, 4));
  map.load(code("gone", 4, 8));
  map.load(code("unloaded", 16, 16));
  map.unload(address(4));
  map.unload(address(16));
  for (int i = 0; i < 1000; i++) map.load(code("new", 8, 8));
  EXPECT_LT(read_file(path).size(), 200);
  map.finish();
  map.load(code("late", 0, 1));
  EXPECT_EQ(read_file(path),
            fmt::format("{:x} 4 two?lines\n{:x} 8 new\n{:x} 10 unloaded\n", address(0), address(8), address(16)));
  EXPECT_FALSE(std::filesystem::exists(tmp / "victim"));
}

TEST_F(CodeMapTest, JitdumpHasLinesThenCode) {
  map.add_sink([&] { return open_jitdump(tmp.path()); });
  Code method = code("method", 10, 6);
  method.lines = {{address(14), "B.java", 9}, {address(10), "A.java", 3}, {address(12), "A.java", 3}};
  map.load(method);
  map.finish();

  DumpReader file{read_file(tmp / fmt::format("jit-{}.dump", getpid()))};
  DumpReader header{file.text(40)};
  EXPECT_THAT((header.take<std::array<int32_t, 6>>()),
              testing::ElementsAre(0x4A695444, 1, 40, testing::Gt(0), 0, getpid()));

  DumpReader lines = file.record(2);
  EXPECT_THAT((lines.take<std::array<uint64_t, 2>>()), testing::ElementsAre(address(10), 3));
  for (const CodeLine& line :
       {CodeLine{address(10), "A.java", 3}, {address(14), "B.java", 9}, {address(16), "B.java", 9}}) {
    EXPECT_EQ(lines.take<uint64_t>(), line.address);
    EXPECT_THAT((lines.take<std::array<int32_t, 2>>()), testing::ElementsAre(line.line, 0));
    EXPECT_EQ(lines.name(), line.file);
  }

  DumpReader load = file.record(0);
  EXPECT_THAT((load.take<std::array<int32_t, 2>>()), testing::ElementsAre(getpid(), gettid()));
  EXPECT_THAT((load.take<std::array<uint64_t, 4>>()), testing::ElementsAre(address(10), address(10), 6, 0));
  EXPECT_EQ(load.name(), "method");
  EXPECT_EQ(load.bytes, "abcdef");
  EXPECT_EQ(file.record(3).bytes + file.bytes, "");
}

TEST_F(CodeMapTest, ASinkThatFailsIsReportedOnceAndTheOthersGoOn) {
  struct Failing : CodeSink {
    void load(const Code& /*code*/) override { throw Error("the disk is full"); }
    void unload(uintptr_t /*address*/) override {}
    void finish() override {}
  };
  testing::internal::CaptureStderr();
  map.add_sink([&] { return open_jitdump(tmp / "missing"); });
  map.add_sink([] { return std::make_unique<Failing>(); });
  map.add_sink([&] { return open_perf_map(tmp.path()); });
  map.load(code("a", 0, 1));
  map.load(code("b", 1, 1));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex("jfrnative: jit-map: cannot open [^\n]*\njfrnative: jit-map: the disk is full\n"));
  EXPECT_THAT(read_file(tmp / fmt::format("perf-{}.map", getpid())), testing::EndsWith(" 1 b\n"));
}

}  // namespace
}  // namespace jfrnative::tooling
