#include "tooling/jvmti_code_events.h"

#include <jvmticmlr.h>

#include <map>
#include <span>

#include "host/jvmti.h"
#include "jdk/java.h"
#include "support/hash_map.h"
#include "support/log.h"

namespace jfrnative::tooling {
namespace {

using host::check_jvmti;
using host::JvmtiMemory;

struct MethodSource {
  MethodSource(jvmtiEnv* jvmti, jdk::Java java, jmethodID method) {
    const jdk::LocalFrame frame(java);
    jclass type = nullptr;
    JvmtiMemory<char> signature(jvmti);
    JvmtiMemory<char> method_name(jvmti);
    JvmtiMemory<char> descriptor(jvmti);
    if (jvmti->GetMethodDeclaringClass(method, &type) != JVMTI_ERROR_NONE ||
        jvmti->GetClassSignature(type, signature.out(), nullptr) != JVMTI_ERROR_NONE ||
        jvmti->GetMethodName(method, method_name.out(), descriptor.out(), nullptr) != JVMTI_ERROR_NONE) {
      return;  // it has been unloaded
    }
    const std::string class_signature = signature.text();
    const std::string class_name = class_signature.substr(1, class_signature.size() - 2);
    name = method_code_name(class_name, method_name.text(), descriptor.text());
    if (JvmtiMemory<char> source(jvmti); jvmti->GetSourceFileName(type, source.out()) == JVMTI_ERROR_NONE) {
      file = class_name.substr(0, class_name.rfind('/') + 1) + source.text();
      jint count = 0;
      if (JvmtiMemory<jvmtiLineNumberEntry> table(jvmti);
          jvmti->GetLineNumberTable(method, &count, table.out()) == JVMTI_ERROR_NONE) {
        for (const auto& [start, line] : std::span(table.get(), count)) lines.emplace(start, line);
      }
    }
  }

  std::string name;
  std::string file;                                 // with the folders of its package
  std::map<jlocation, jint, std::greater<>> lines;  // by where each starts
};

// Gives each piece of a compiled method the line of the innermost inlined method that has one.
class LineFinder {
 public:
  LineFinder(jvmtiEnv* jvmti, jdk::Java java, Code& code) : jvmti_(jvmti), java_(java), code_(code) {}

  const MethodSource& source_of(jmethodID method) {
    return sources_.try_emplace(method, jvmti_, java_, method).first->second;
  }

  bool add(uintptr_t address, jmethodID method, jlocation location) {
    const MethodSource& source = source_of(method);
    const auto line = source.lines.lower_bound(std::max<jlocation>(location, 0));
    if (line == source.lines.end()) return false;
    code_.lines.push_back({address, source.file, line->second});
    return true;
  }

  // HotSpot notes the address at which a piece ends.
  void add(const jvmtiCompiledMethodLoadInlineRecord& record) {
    uintptr_t start = code_.address();
    for (const PCStackInfo& piece : std::span(record.pcinfo, record.numpcs)) {
      for (jint i = 0; i < piece.numstackframes && !add(start, piece.methods[i], piece.bcis[i]);) i++;
      start = reinterpret_cast<uintptr_t>(piece.pc);
    }
  }

 private:
  jvmtiEnv* jvmti_;
  jdk::Java java_;
  Code& code_;
  HashMap<jmethodID, MethodSource> sources_;
};

struct CodeReceiver {
  JavaVM* vm;
  CodeMap& map;
  WarnOnce warn;
};

template <typename Body>
void with_receiver(jvmtiEnv* jvmti, Body body) {
  CodeReceiver* receiver = nullptr;
  if (jvmti->GetEnvironmentLocalStorage(reinterpret_cast<void**>(&receiver)) != JVMTI_ERROR_NONE) return;
  try {
    body(*receiver);
  } catch (const std::exception& failure) {
    receiver->warn("jit-map: some code is left out: {}", failure.what());
  }
}

ByteView instructions_at(const void* address, jint size) {
  return {static_cast<const uint8_t*>(address), static_cast<size_t>(size)};
}

void JNICALL on_method_load(jvmtiEnv* jvmti, jmethodID method, jint size, const void* address, jint map_size,
                            const jvmtiAddrLocationMap* map, const void* compile_info) {
  with_receiver(jvmti, [&](CodeReceiver& receiver) {
    Code code{.instructions = instructions_at(address, size)};
    LineFinder finder(jvmti, jdk::Java::of_current_thread(receiver.vm).value(), code);
    code.name = finder.source_of(method).name;
    const auto* header = static_cast<const jvmtiCompiledMethodLoadRecordHeader*>(compile_info);
    while (header != nullptr && header->kind != JVMTI_CMLR_INLINE_INFO) header = header->next;
    if (header != nullptr) {
      finder.add(*reinterpret_cast<const jvmtiCompiledMethodLoadInlineRecord*>(header));
    } else {
      for (const auto& [start, location] : std::span(map, map_size)) {
        finder.add(reinterpret_cast<uintptr_t>(start), method, location);
      }
    }
    if (!code.name.empty()) receiver.map.load(std::move(code));
  });
}

void JNICALL on_method_unload(jvmtiEnv* jvmti, jmethodID /*method*/, const void* address) {
  with_receiver(jvmti, [&](CodeReceiver& receiver) { receiver.map.unload(reinterpret_cast<uintptr_t>(address)); });
}

void JNICALL on_stub(jvmtiEnv* jvmti, const char* name, const void* address, jint size) {
  with_receiver(jvmti, [&](CodeReceiver& receiver) { receiver.map.load({name, instructions_at(address, size)}); });
}

}  // namespace

void report_code_through_jvmti(JavaVM* vm, CodeMap& map) {
  constexpr std::string_view kPurpose = "follow compiled code through JVMTI";
  jvmtiEnv* jvmti = host::new_jvmti(vm);
  if (jvmti == nullptr) throw Error("cannot {}: this VM has none", kPurpose);
  jvmtiCapabilities capabilities{};
  capabilities.can_generate_compiled_method_load_events = 1;
  capabilities.can_get_source_file_name = 1;
  capabilities.can_get_line_numbers = 1;
  check_jvmti(jvmti, jvmti->AddCapabilities(&capabilities), kPurpose);
  check_jvmti(jvmti, jvmti->SetEnvironmentLocalStorage(new CodeReceiver{vm, map}), kPurpose);

  jvmtiEventCallbacks callbacks{};
  callbacks.CompiledMethodLoad = on_method_load;
  callbacks.CompiledMethodUnload = on_method_unload;
  callbacks.DynamicCodeGenerated = on_stub;
  check_jvmti(jvmti, jvmti->SetEventCallbacks(&callbacks, sizeof callbacks), kPurpose);
  for (const jvmtiEvent event :
       {JVMTI_EVENT_COMPILED_METHOD_UNLOAD, JVMTI_EVENT_DYNAMIC_CODE_GENERATED, JVMTI_EVENT_COMPILED_METHOD_LOAD}) {
    check_jvmti(jvmti, jvmti->SetEventNotificationMode(JVMTI_ENABLE, event, nullptr), kPurpose);
    if (event != JVMTI_EVENT_COMPILED_METHOD_UNLOAD) check_jvmti(jvmti, jvmti->GenerateEvents(event), kPurpose);
  }
}

}  // namespace jfrnative::tooling
