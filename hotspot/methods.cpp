#include "hotspot/methods.h"

#include <atomic>
#include <bit>

#include "hotspot/quiet_jni.h"

namespace jfrnative::hotspot {
namespace {

constexpr uint16_t kNativeAccess = 0x100;
// The low flags of a ConstMethod tell which tables it has.
constexpr Offset kTableFlags = (1 << 11) - 1;

// A VM that numbers its methods hands out small ids at first, where no memory is mapped.
bool is_pointer(jmethodID id) {
  const auto value = reinterpret_cast<Address>(id);
  return value >= (1 << 22) && value % kWord == 0;
}

}  // namespace

Methods::Methods(Layout& layout)
    : body_(layout.offset("Method", "_constMethod")),
      pool_(layout.offset("ConstMethod", "_constants")),
      holder_(layout.offset("ConstantPool", "_pool_holder")),
      id_table_(layout.offset("InstanceKlass", "_methods_jmethod_ids")),
      number_(layout.offset("ConstMethod", "_method_idnum")),
      access_(layout.offset("Method", "_access_flags")),
      method_size_(layout.size("Method")),
      body_size_(layout.size("ConstMethod")),
      code_size_(layout.offset("ConstMethod", "_code_size")),
      name_index_(layout.offset("ConstMethod", "_name_index")),
      pool_size_(layout.size("ConstantPool")),
      class_name_(layout.offset("Klass", "_name")),
      class_layout_(layout.offset("Klass", "_layout_helper")),
      symbol_length_(layout.offset("Symbol", "_length")),
      symbol_text_(layout.offset("Symbol", "_body")),
      flags_in_body_(layout.has("ConstMethod", "_flags._flags")),
      flags_(flags_in_body_ ? layout.offset("ConstMethod", "_flags._flags") : layout.offset("Method", "_flags")),
      hidden_flag_(flags_in_body_ ? 0 : layout.constant("Method::_hidden")) {
  // Flags of either width are read by their low half.
  layout.expect(std::endian::native == std::endian::little && kWord == 8);
}

std::optional<Methods> Methods::find(const VmStructs& structs, JNIEnv* env) {
  Layout layout(structs);
  Methods methods(layout);
  const QuietJni jni(env);
  jclass thread = jni.find_class("java/lang/Thread");
  jmethodID run = jni.method(thread, "run", "()V");
  if (!layout.complete() || !is_pointer(run) || methods.id(of(run)) != run) return {};
  if (methods.flags_in_body_) {
    // The flag is no longer exported, but it is the one in which these two methods differ.
    jmethodID hidden = jni.method(thread, "runWith", "(Ljava/lang/Object;Ljava/lang/Runnable;)V");
    const Offset flag = hidden ? methods.flags(of(hidden)) & ~methods.flags(of(run)) & ~kTableFlags : 0;
    if (std::has_single_bit(flag)) methods.hidden_flag_ = flag;
  }
  return methods;
}

bool Methods::is_hidden(jmethodID id) const {
  const Address method = of(id);
  // The id of an unloaded method holds null or a small marker.
  return method >= 4096 && (flags(method) & hidden_flag_);
}

jmethodID Methods::id(Address method) const {
  const Address table = id_table(method);
  const Address id = id_in(table, method);
  // The VM publishes a new table before it frees the old one.
  std::atomic_thread_fence(std::memory_order_acquire);
  return table == id_table(method) ? reinterpret_cast<jmethodID>(id) : nullptr;
}

bool Methods::is_native(Address method) const {
  return load<uint16_t>(method + access_) & kNativeAccess;
}

std::optional<int> Methods::bci(Address method, Address bcp) const {
  const Address index = bcp - (body(method) + body_size_);
  if (index >= load<uint16_t>(body(method) + code_size_)) return {};
  return static_cast<int>(index);
}

bool Methods::is_named(Address method, std::string_view class_name, std::string_view name) const {
  if (text(load(holder(method) + class_name_)) != class_name) return false;
  return text(load(pool(method) + pool_size_ + load<uint16_t>(body(method) + name_index_) * kWord)) == name;
}

size_t Methods::instance_size(Address method) const {
  return load<uint32_t>(holder(method) + class_layout_) & ~(kWord - 1);
}

std::string_view Methods::text(Address symbol) const {
  return {reinterpret_cast<const char*>(symbol + symbol_text_), load<uint16_t>(symbol + symbol_length_)};
}

}  // namespace jfrnative::hotspot
