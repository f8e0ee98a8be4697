#include <cstdio>
#include <map>

#include "support/error.h"
#include "tooling/code_sink.h"
#include "tooling/private_file.h"

namespace jfrnative::tooling {
namespace {

// The format is one line for each piece of code, and knows no time. So unloaded code keeps its line, for the samples
// that were taken in it, until other code takes its place. Such lines leave the file when it is rewritten: at the end,
// and whenever they are the greater part.
class PerfMapSink final : public CodeSink {
 public:
  explicit PerfMapSink(std::string path) : path_(std::move(path)), file_(replace_with_private_file(path_)) {}

  void load(const Code& code) override {
    const uintptr_t end = code.address() + code.instructions.size();
    auto overlap = entries_.upper_bound(code.address());
    for (; overlap != entries_.end() && overlap->second.start < end; overlap = entries_.erase(overlap)) replaced_++;

    std::string& line = entries_.emplace_hint(overlap, end, Entry{code.address()})->second.line;
    line = fmt::format("{:x} {:x} {}\n", code.address(), code.instructions.size(), code.name);
    file_.write_at(size_, bytes_of(line));
    size_ += line.size();
    if (replaced_ > entries_.size()) rewrite();
  }

  void unload(uintptr_t /*address*/) override {}

  void finish() override {
    if (replaced_ > 0) rewrite();
  }

 private:
  struct Entry {
    uintptr_t start;
    std::string line;
  };

  void rewrite() {
    std::string text;
    for (const auto& [end, entry] : entries_) text += entry.line;
    File next = replace_with_private_file(path_ + ".new");
    next.write_at(0, bytes_of(text));
    if (rename(next.path().c_str(), path_.c_str()) != 0) throw_errno("cannot replace {}", path_);
    file_ = std::move(next);
    size_ = text.size();
    replaced_ = 0;
  }

  const std::string path_;
  File file_;
  uint64_t size_ = 0;
  std::map<uintptr_t, Entry> entries_;  // by their end
  size_t replaced_ = 0;
};

}  // namespace

std::unique_ptr<CodeSink> open_perf_map(const std::string& directory) {
  return std::make_unique<PerfMapSink>(fmt::format("{}/perf-{}.map", directory, getpid()));
}

}  // namespace jfrnative::tooling
