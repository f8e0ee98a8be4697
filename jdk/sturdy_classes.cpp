#include "jdk/sturdy_classes.h"

#include <algorithm>

#include "classfile/code.h"
#include "jdk/jfr_module.h"

namespace jfrnative::jdk {
namespace {

// Overwrites each run of these instructions in the class's code, and fills up with nops, so that no offset changes.
// Returns how many there were.
size_t overwrite_code(classfile::ClassFile& type, ByteView instructions, Bytes replacement) {
  replacement.resize(instructions.size(), classfile::kNop);
  size_t count = 0;
  for (classfile::MemberInfo& method : type.methods) {
    classfile::Attribute* code = find_attribute(type.pool, method.attributes, "Code");
    if (code == nullptr) continue;
    for (; const auto found = std::ranges::search(code->body, instructions); count++) {
      std::ranges::copy(replacement, found.begin());
    }
  }
  return count;
}

}  // namespace

std::optional<Bytes> leave_chunk_files_to_us(ByteView repository_chunk) {
  using namespace classfile;
  using classfile::Writer;
  constexpr const char* kFile = "java/io/RandomAccessFile";
  ClassFile chunk(repository_chunk);
  ConstantPool& pool = chunk.pool;
  const uint16_t field = pool.add_field(chunk.name(), "unFinishedRAF", "Ljava/io/RandomAccessFile;");
  const uint16_t factory = pool.add_method("jdk/jfr/internal/SecuritySupport", "createRandomAccessFile",
                                           "(Ljdk/jfr/internal/SecuritySupport$SafePath;)Ljava/io/RandomAccessFile;");
  const uint16_t constructor = pool.add_method(kFile, "<init>", "(Ljava/io/File;Ljava/lang/String;)V");
  const uint16_t close = pool.add_method(kFile, "close", "()V");
  const auto overwrite = [&](Writer& instructions, Bytes replacement) {
    return overwrite_code(chunk, instructions.finish(), std::move(replacement));
  };
  const bool opens_no_more =
      overwrite(Writer().u1(kInvokeStatic).u2(factory).u1(kPutField).u2(field), {kPop, kPop}) == 1 ||
      (overwrite(Writer().u1(kNew).u2(pool.add_class(kFile)).u1(kDup), {}) == 1 &&
       overwrite(Writer().u1(kInvokeSpecial).u2(constructor).u1(kPutField).u2(field), {kPop, kPop, kPop}) == 1);
  overwrite(Writer().u1(kGetField).u2(field).u1(kInvokeVirtual).u2(close), {kPop});
  const bool has_other_uses = overwrite(Writer().u1(kGetField).u2(field), {}) != 0;
  return opens_no_more && !has_other_uses ? std::optional(chunk.write()) : std::nullopt;
}

std::optional<Bytes> define_strings_before_use(ByteView old_string_pool) {
  using namespace classfile;
  using classfile::Writer;
  constexpr const char* kCache = "Ljava/util/concurrent/ConcurrentHashMap;";
  constexpr const char* kCounter = "Ljava/util/concurrent/atomic/AtomicLong;";
  ClassFile strings(old_string_pool);
  ConstantPool& pool = strings.pool;
  MemberInfo* store = strings.find_method("storeString", "(Ljava/lang/String;)J");
  MemberInfo* reset = strings.find_method("reset", "()V");
  if (!store || !reset || !strings.find_field("cache", kCache) || !strings.find_field("sidIdx", kCounter) ||
      !strings.find_field("currentSizeUTF16", "J")) {
    return std::nullopt;
  }
  const uint16_t define = pool.add_method(kJvmClass, "addStringConstant", "(JLjava/lang/String;)Z");
  if (overwrite_code(strings, Writer().u1(kInvokeStatic).u2(define).finish(), {}) != 1) return std::nullopt;

  const uint16_t size = pool.add_field(strings.name(), "currentSizeUTF16", "J");
  Writer code;
  // long key = sidIdx.getAndIncrement(); JVM.addStringConstant(key, text);
  code.u1(kAload0).u1(kGetField).u2(pool.add_field(strings.name(), "sidIdx", kCounter));
  code.u1(kInvokeVirtual).u2(pool.add_method("java/util/concurrent/atomic/AtomicLong", "getAndIncrement", "()J"));
  code.u1(kLstore2).u1(kLload2).u1(kAload1).u1(kInvokeStatic).u2(define).u1(kPop);
  // cache.put(text, key);
  code.u1(kAload0).u1(kGetField).u2(pool.add_field(strings.name(), "cache", kCache)).u1(kAload1).u1(kLload2);
  code.u1(kInvokeStatic).u2(pool.add_method("java/lang/Long", "valueOf", "(J)Ljava/lang/Long;")).u1(kInvokeVirtual);
  code.u2(pool.add_method("java/util/concurrent/ConcurrentHashMap", "put",
                          "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"));
  // currentSizeUTF16 += text.length(); return key;
  code.u1(kPop).u1(kAload0).u1(kDup).u1(kGetField).u2(size).u1(kAload1);
  code.u1(kInvokeVirtual).u2(pool.add_method("java/lang/String", "length", "()I")).u1(kI2l).u1(kLadd);
  code.u1(kPutField).u2(size).u1(kLload2).u1(kLreturn);
  store->attributes.clear();
  add_code(pool, *store, {code.finish(), 5, 4});
  // A sweep resets the pool, and a key that was defined before that must not enter the cache after it.
  store->access |= kSynchronized;
  reset->access |= kSynchronized;
  return strings.write();
}

}  // namespace jfrnative::jdk
