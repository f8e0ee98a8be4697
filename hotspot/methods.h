#pragma once

#include <jni.h>

#include <optional>
#include <string_view>

#include "hotspot/layout.h"

namespace jfrnative::hotspot {

// Reads HotSpot's Method objects, on any CPU. The method must be kept alive, as one on the caller's stack is.
class Methods {
 public:
  // Empty if the layout is not one that we know. Needs a started VM.
  static std::optional<Methods> find(const VmStructs& structs, JNIEnv* env);

  static Address of(jmethodID id) { return id ? load(reinterpret_cast<Address>(id)) : 0; }

  // Whether stack traces conceal the method: it is marked @Hidden, or belongs to a hidden class.
  bool is_hidden(jmethodID id) const;

  // The jmethodID as a number, or 0 while nobody has asked the VM for it. Only for comparing: a redefinition may free
  // the table under us.
  Address peek_id(Address method) const { return id_in(id_table(method), method); }
  // The same, fit for use.
  jmethodID id(Address method) const;

  bool is_native(Address method) const;
  // Empty if `bcp` points outside the method's bytecodes.
  std::optional<int> bci(Address method, Address bcp) const;
  bool is_named(Address method, std::string_view class_name, std::string_view name) const;
  // The size of an object of the class that declares the method.
  size_t instance_size(Address method) const;
  // The C function to which a native method is bound.
  Address native_function(Address method) const { return load(method + method_size_); }

 private:
  explicit Methods(Layout& layout);
  Address body(Address method) const { return load(method + body_); }
  Address pool(Address method) const { return load(body(method) + pool_); }
  Address holder(Address method) const { return load(pool(method) + holder_); }
  Offset flags(Address method) const { return load<uint16_t>((flags_in_body_ ? body(method) : method) + flags_); }
  Address id_table(Address method) const { return load(holder(method) + id_table_); }
  // The table begins with its length.
  Address id_in(Address table, Address method) const {
    const Address number = load<uint16_t>(body(method) + number_);
    return table && number < load(table) ? load(table + (number + 1) * kWord) : 0;
  }
  std::string_view text(Address symbol) const;

  Offset body_, pool_, holder_, id_table_, number_;
  Offset access_, method_size_, body_size_, code_size_, name_index_, pool_size_;
  Offset class_name_, class_layout_, symbol_length_, symbol_text_;
  bool flags_in_body_;
  Offset flags_, hidden_flag_;
};

}  // namespace jfrnative::hotspot
