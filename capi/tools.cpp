// What a VM tells for the sake of system profilers and jstat.
#include "capi/status.h"

namespace jfrnative::capi {
namespace {

tooling::CodeMap& code_map() {
  return runtime().tools.code_map(runtime().options.recorder);
}

std::string name_of_code(const jfrnative_code& code) {
  const char* name = required(code.name, "code->name");
  if (code.class_name == nullptr && code.descriptor == nullptr) return name;
  const char* class_name = required(code.class_name, "code->class_name");
  const char* descriptor = required(code.descriptor, "code->descriptor");
  try {
    return tooling::method_code_name(class_name, name, descriptor);
  } catch (const Error& error) {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "{}", error.what());
  }
}

tooling::Code read_code(const jfrnative_code& given) {
  constexpr size_t kMaxCodeSize = 1 << 30;
  if (given.code_size > kMaxCodeSize || given.line_count > kMaxCodeSize) {
    throw Misuse(JFRNATIVE_ERROR_TOO_LARGE, "code->code_size or code->line_count is over {}", kMaxCodeSize);
  }
  const auto* start = static_cast<const uint8_t*>(required(given.address, "code->address"));
  tooling::Code code{name_of_code(given), {start, given.code_size}};
  for (size_t i = 0; i < given.line_count; i++) {
    const jfrnative_code_line& line = required(given.lines, "code->lines")[i];
    const auto address = reinterpret_cast<uintptr_t>(line.address);
    if (address - code.address() >= given.code_size) {
      throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "the address of code->lines[{}] is outside the code", i);
    }
    code.lines.push_back({address, required(line.file, "the file of a line"), line.line});
  }
  return code;
}

tooling::Units counter_units(jfrnative_unit unit) {
  switch (unit) {
    case JFRNATIVE_NO_UNIT:
      return tooling::Units::kNone;
    case JFRNATIVE_BYTES:
      return tooling::Units::kBytes;
    case JFRNATIVE_NANOSECONDS:
      return tooling::Units::kTicks;
    case JFRNATIVE_HERTZ:
      return tooling::Units::kHertz;
    default:
      throw Misuse(JFRNATIVE_ERROR_TYPE, "a counter cannot have the unit {}", static_cast<int>(unit));
  }
}

}  // namespace
}  // namespace jfrnative::capi

using namespace jfrnative;
using namespace jfrnative::capi;

jboolean jfrnative_wants_code() {
  bool wanted = false;
  guarded(nullptr, [&] { wanted = code_map().has_sinks(); });
  return wanted;
}

jfrnative_status jfrnative_on_code_load(const jfrnative_code* code) {
  return guarded(nullptr, [&] {
    code_map().load(read_code(read_sized(*required(code, "code"), "code", offsetof(jfrnative_code, class_name))));
  });
}

jfrnative_status jfrnative_on_code_unload(const void* address) {
  return guarded(nullptr, [&] { code_map().unload(reinterpret_cast<uintptr_t>(required(address, "address"))); });
}

jfrnative_status jfrnative_add_counter(JNIEnv* env, const char* name, jfrnative_unit unit, int64_t** counter) {
  return guarded(env, [&] {
    required(counter, "counter");
    tooling::Tools& tools = runtime().tools;
    if (!tools.has_started()) throw Misuse(JFRNATIVE_ERROR_ORDER, "the recorder has not started");
    *counter = tools.add_counter(required(env, "env"), required(name, "name"), tooling::Variability::kVariable,
                                 counter_units(unit));
  });
}
