#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>

#include "temporary_directory.h"
#include "tooling/perf_counters.h"
#include "tooling/perf_file.h"

namespace jfrnative::tooling {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Above the kernel's greatest pid.
constexpr pid_t kDeadPid = 5'000'000;

std::map<std::string, std::string> read_counters(ByteView bytes) {
  std::map<std::string, std::string> counters;
  const auto& prologue = *reinterpret_cast<const PerfPrologue*>(bytes.data());
  const char* at = text_of(bytes).data() + prologue.first_entry;
  for (int i = 0; i < prologue.entry_count; i++) {
    const auto& entry = *reinterpret_cast<const PerfEntry*>(at);
    const char* value = at + entry.value_offset;
    counters[at + entry.name_offset] =
        entry.type == 'J' ? std::to_string(*reinterpret_cast<const int64_t*>(value)) : value;
    at += entry.size;
  }
  EXPECT_EQ(at - text_of(bytes).data(), prologue.used);
  return counters;
}

struct PerfDataTest : testing::Test {
  PerfDataTest() {
    const PerfFile first(tmp.path(), PerfCounters::kSize);
    folder = fs::directory_iterator(tmp.path())->path();
  }
  std::string file_of(pid_t pid) const { return fmt::format("{}/{}", folder, pid); }
  static File create(const std::string& path, std::string_view content = "") {
    File file(path, O_RDWR | O_CREAT | O_TRUNC);
    file.write(bytes_of(content));
    return file;
  }

  TemporaryDirectory tmp;
  std::string folder;
};

TEST_F(PerfDataTest, ReaderSeesLiveValuesUntilTheFileGoesWithItsOwner) {
  {
    const PerfFile file(tmp.path(), PerfCounters::kSize);
    PerfCounters counters(file.map());
    int64_t* events = counters.add_long("a.events", Variability::kMonotonic, Units::kEvents, 1);
    const Mapping seen = map_perf_file(tmp.path(), getpid());
    *events = 7;
    counters.add_string("a.long", std::string(2000, 'x'));
    counters.add_bytes("a.cut", Variability::kVariable, bytes_of("abcdef"), 3);
    EXPECT_EQ(
        read_counters(seen.bytes()),
        (std::map<std::string, std::string>{{"a.events", "7"}, {"a.long", std::string(1024, 'x')}, {"a.cut", "abc"}}));
    EXPECT_EQ(fs::status(file_of(getpid())).permissions(), fs::perms(0600));
    EXPECT_THROW(counters.add_string("a.events", ""), std::invalid_argument);
  }
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(PerfDataTest, CountersThatDoNotFitStillWork) {
  PerfCounters counters(Mapping::anonymous(PerfCounters::kSize));
  std::vector<int64_t*> values(3000);
  for (int i = 0; i < 3000; i++)
    values[i] = counters.add_long(std::to_string(i), Variability::kVariable, Units::kNone, i);
  for (int i = 0; i < 3000; i++) ASSERT_EQ(*values[i], i);
  const size_t shared = read_counters(counters.bytes()).size();
  EXPECT_GT(shared, 1000);
  EXPECT_EQ(reinterpret_cast<PerfPrologue*>(counters.bytes().data())->overflow, (3000 - shared) * 40);
}

TEST_F(PerfDataTest, RemovesOnlyTheFilesOfDeadProcesses) {
  for (const auto& path : {file_of(kDeadPid), file_of(getppid()), file_of(getpid()), folder + "/notes"}) create(path);
  const File in_container = create(file_of(kDeadPid + 1));
  flock(in_container.descriptor(), LOCK_EX);
  const PerfFile file(tmp.path(), PerfCounters::kSize);
  file.remove_stale_files();
  EXPECT_THAT(
      std::vector<fs::path>(fs::directory_iterator(folder), {}),
      testing::UnorderedElementsAre(file_of(getppid()), file_of(getpid()), folder + "/notes", in_container.path()));
  EXPECT_THAT([&] { PerfFile(tmp.path(), PerfCounters::kSize); }, ThrowsMessage<Error>(HasSubstr("File exists")));
  EXPECT_EQ(fs::file_size(file_of(getpid())), PerfCounters::kSize);
}

TEST_F(PerfDataTest, FollowsNoLink) {
  create(tmp / "victim", "kept");
  fs::create_symlink(tmp / "victim", file_of(getpid()));
  EXPECT_THROW(map_perf_file(tmp.path(), getpid()), std::invalid_argument);
  {
    const PerfFile file(tmp.path(), PerfCounters::kSize);
  }
  EXPECT_EQ(read_file(tmp / "victim"), "kept");

  fs::permissions(folder, fs::perms::all);
  EXPECT_THAT([&] { PerfFile(tmp.path(), 4096); }, ThrowsMessage<Error>(HasSubstr("others may write")));
  fs::remove(folder);
  fs::create_directory_symlink(tmp.path(), folder);
  EXPECT_THROW(PerfFile(tmp.path(), 4096), Error);
}

TEST_F(PerfDataTest, RefusesToMapWhatIsNotAWholeFile) {
  const auto map = [&] { map_perf_file(tmp.path(), kDeadPid); };
  EXPECT_THAT(map, ThrowsMessage<std::invalid_argument>(HasSubstr("Process not found")));

  PerfCounters counters(Mapping::anonymous(PerfCounters::kSize));
  for (int i = 0; i < 200; i++) counters.add_string(std::to_string(i), "value");
  for (const size_t size : {32, 100, 4096}) {
    create(file_of(kDeadPid), text_of(counters.bytes().first(size)));
    EXPECT_THAT(map, ThrowsMessage<Error>(HasSubstr("is truncated"))) << size;
  }
  for (const size_t size : {0, 4096}) {
    create(file_of(kDeadPid), std::string(size, 'x'));
    EXPECT_THAT(map, ThrowsMessage<Error>(HasSubstr("not an hsperfdata file"))) << size;
  }
  fs::remove(file_of(kDeadPid));
  ASSERT_EQ(mkfifo(file_of(kDeadPid).c_str(), 0600), 0);
  EXPECT_THAT(map, ThrowsMessage<Error>(HasSubstr("not an hsperfdata file")));
}

}  // namespace
}  // namespace jfrnative::tooling
