#include <dlfcn.h>

#include "support/error.h"
#include "tooling/code_sink.h"

namespace jfrnative::tooling {
namespace {

// The library is looked up at run time, because few systems have it. It is never unloaded.
class OprofileSink final : public CodeSink {
 public:
  OprofileSink() : library_(dlopen("libopagent.so.1", RTLD_NOW)) {
    if (library_ == nullptr) throw Error("{} (put OProfile's lib/oprofile in LD_LIBRARY_PATH)", dlerror());
    agent_ = function<void*()>("op_open_agent")();
    if (agent_ == nullptr) throw_errno("cannot open OProfile's agent");
  }

  void load(const Code& code) override {
    check(function<int(void*, const char*, uint64_t, const void*, unsigned)>("op_write_native_code")(
        agent_, code.name.c_str(), code.address(), code.instructions.data(),
        static_cast<unsigned>(code.instructions.size())));
    if (code.lines.empty()) return;
    std::vector<Line> lines;
    lines.reserve(code.lines.size());
    for (const CodeLine& line : code.lines) {
      lines.push_back({line.address, static_cast<unsigned>(line.line), line.file.c_str()});
    }
    check(function<int(void*, const void*, size_t, const Line*)>("op_write_debug_line_info")(
        agent_, code.instructions.data(), lines.size(), lines.data()));
  }

  void unload(uintptr_t address) override {
    check(function<int(void*, uint64_t)>("op_unload_native_code")(agent_, address));
  }

  void finish() override { check(function<int(void*)>("op_close_agent")(agent_)); }

 private:
  // The library's struct debug_line_info.
  struct Line {
    unsigned long address;
    unsigned line;
    const char* file;
  };

  template <typename Function>
  Function* function(const char* name) const {
    void* address = dlsym(library_, name);
    if (address == nullptr) throw Error("OProfile's library has no {}", name);
    return reinterpret_cast<Function*>(address);
  }

  static void check(int result) {
    if (result != 0) throw_errno("cannot write to OProfile's agent");
  }

  void* library_;
  void* agent_ = nullptr;
};

}  // namespace

std::unique_ptr<CodeSink> open_oprofile() {
  return std::make_unique<OprofileSink>();
}

}  // namespace jfrnative::tooling
