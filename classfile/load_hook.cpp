#include "classfile/load_hook.h"

#include "classfile/code.h"

namespace jfrnative::classfile {

Bytes redirect_class_definitions(ByteView class_file) {
  constexpr std::pair<std::string_view, std::string_view> kNatives[] = {
      {"defineClass0",
       "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BIILjava/security/ProtectionDomain;ZI"
       "Ljava/lang/Object;)Ljava/lang/Class;"},
      {"defineClass1",
       "(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;Ljava/lang/String;)"
       "Ljava/lang/Class;"},
      {"defineClass2",
       "(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/nio/ByteBuffer;IILjava/security/ProtectionDomain;"
       "Ljava/lang/String;)Ljava/lang/Class;"},
  };
  ClassFile caller(class_file);
  for (const auto& [name, descriptor] : kNatives) {
    caller.pool.move_member(kClassDefiners[0], name, descriptor, kDefinitionHookClass, name);
  }
  return caller.write();
}

Bytes plant_attach_calls(ByteView class_loader, std::string_view jdk_version, std::string_view library) {
  ClassFile loader(class_loader);
  ConstantPool& pool = loader.pool;
  Writer code;
  code.u1(kLdcW).u2(pool.add_string(jdk_version)).u1(kLdcW).u2(pool.add_string(library));
  code.u1(kInvokeStatic).u2(pool.add_method(kDefinitionHookClass, "attach", "(Ljava/lang/String;Ljava/lang/String;)V"));
  const StraightCode call{code.finish(), 2};
  for (MemberInfo& method : loader.methods) {
    const std::string_view name = pool.utf8(method.name);
    if (name == "<init>" || name == "loadClass") prepend_code(pool, method, call);
  }
  return loader.write();
}

}  // namespace jfrnative::classfile
