#include <link.h>
#include <sys/mman.h>

#include <chrono>

#include "support/error.h"
#include "tooling/code_sink.h"
#include "tooling/private_file.h"

// The linker's name for the ELF header of the file that this code is in.
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace jfrnative::tooling {
namespace {

// The format is described in tools/perf/Documentation/jitdump-specification.txt of the Linux sources. It has no
// record for unloading: a later load at the same address takes over from its time on.
class JitdumpSink final : public CodeSink {
 public:
  explicit JitdumpSink(const std::string& path) : file_(replace_with_private_file(path)) {
    std::string header;
    put(header, kMagic, kVersion, kHeaderSize, uint32_t{__ehdr_start.e_machine}, uint32_t{0}, getpid(), now(),
        uint64_t{0});
    append(header);
    // perf learns of the file by seeing it mapped as executable.
    marker_ = mmap(nullptr, kHeaderSize, PROT_READ | PROT_EXEC, MAP_PRIVATE, file_.descriptor(), 0);
    if (marker_ == MAP_FAILED) throw_errno("cannot map {} as executable (JITDUMPDIR names another folder)", path);
  }
  ~JitdumpSink() override { munmap(marker_, kHeaderSize); }

  void load(const Code& code) override {
    const uint64_t address = code.address();
    std::string body;
    put(body, getpid(), gettid(), address, address, uint64_t{code.instructions.size()}, next_index_++);
    body.append(code.name).append(1, '\0').append(text_of(code.instructions));
    append(lines_record(code) + record(kLoad, body));
  }

  void unload(uintptr_t /*address*/) override {}

  void finish() override { append(record(kClose, "")); }

 private:
  enum RecordType : uint32_t { kLoad = 0, kLines = 2, kClose = 3 };
  static constexpr uint32_t kMagic = 0x4A695444;
  static constexpr uint32_t kVersion = 1;
  static constexpr uint32_t kHeaderSize = 40;
  static constexpr uint32_t kRecordHeaderSize = 16;

  template <typename... Numbers>
  static void put(std::string& out, Numbers... numbers) {
    (out.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  }

  // CLOCK_MONOTONIC, which `perf record -k mono` uses too.
  static uint64_t now() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  }

  static std::string record(RecordType type, std::string_view body) {
    std::string bytes;
    put(bytes, type, static_cast<uint32_t>(kRecordHeaderSize + body.size()), now());
    return bytes.append(body);
  }

  static std::string lines_record(const Code& code) {
    if (code.lines.empty()) return "";
    std::string body;
    const auto put_line = [&](uint64_t address, const CodeLine& line) {
      put(body, address, line.line, int32_t{0});
      body.append(line.file).append(1, '\0');
    };
    put(body, uint64_t{code.address()}, uint64_t{code.lines.size() + 1});
    for (const CodeLine& line : code.lines) put_line(line.address, line);
    // perf ends the table at its last address, which would leave the last line no instructions.
    put_line(code.address() + code.instructions.size(), code.lines.back());
    return record(kLines, body);
  }

  // perf refuses a file that ends in half a record.
  void append(std::string_view bytes) {
    try {
      file_.write_at(size_, bytes_of(bytes));
    } catch (const Error&) {
      file_.resize(size_);
      throw;
    }
    size_ += bytes.size();
  }

  File file_;
  uint64_t size_ = 0;
  uint64_t next_index_ = 0;
  void* marker_ = nullptr;
};

}  // namespace

std::unique_ptr<CodeSink> open_jitdump(const std::string& directory) {
  return std::make_unique<JitdumpSink>(fmt::format("{}/jit-{}.dump", directory, getpid()));
}

}  // namespace jfrnative::tooling
