#include "classfile/code.h"

#include <algorithm>

#include "classfile/code_offsets.h"

namespace jfrnative::classfile {

void add_code(ConstantPool& pool, MemberInfo& method, const StraightCode& code) {
  Writer out;
  out.u2(code.max_stack).u2(code.max_locals);
  out.u4(checked_u2(code.instructions.size(), "bytes of code in one method")).append(code.instructions);
  out.u2(0).u2(0);  // handlers and attributes
  method.attributes.push_back({pool.add_utf8("Code"), out.finish()});
}

void prepend_code(const ConstantPool& pool, MemberInfo& method, StraightCode prologue) {
  Attribute* code = find_attribute(pool, method.attributes, "Code");
  if (!code) throw Error("the method {} has no code", pool.utf8(method.name));

  // Branches are relative, and the operands of switches keep their alignment, so no old instruction changes.
  while (prologue.instructions.size() % 4 != 0) prologue.instructions.push_back(kNop);
  const size_t shift = prologue.instructions.size();

  Reader in(code->body);
  Writer out;
  out.u2(std::max(in.u2(), prologue.max_stack));
  out.u2(std::max(in.u2(), prologue.max_locals));
  const ByteView instructions = in.take(in.u4());
  out.u4(checked_u2(shift + instructions.size(), "bytes of code in one method"));
  out.append(prologue.instructions).append(instructions);
  shift_exception_table(in, out, shift);

  Attributes attributes = read_attributes(in);
  in.expect_end();
  for (Attribute& attribute : attributes) shift_code_attribute(pool.utf8(attribute.name), attribute.body, shift);
  write_attributes(out, attributes);
  code->body = out.finish();
}

}  // namespace jfrnative::classfile
