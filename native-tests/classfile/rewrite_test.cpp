#include <gmock/gmock.h>

#include "classfile/class_file.h"
#include "classfile/code.h"
#include "error_of.h"
#include "fixture.h"
#include "shell.h"
#include "temporary_directory.h"

namespace jfrnative::classfile {
namespace {

using testing::HasSubstr;

TEST(Rewrite, PassesTheVerifierAndRuns) {
  const TemporaryDirectory directory;
  const auto save = [&](const std::string& name, const Bytes& bytes) {
    save_file(directory / ("sample/" + name + ".class"), text_of(bytes));
  };
  for (const char* name : {"Plain", "Busy", "LateFrame"}) save(name, as_event(fixture(name)));
  Bytes old = fixture("Old");
  old[7] = 46;
  save("Old", as_event(old));
  save("Unregistered", as_event(fixture("Unregistered"), false));
  save("Base", remove_final_from_methods(fixture("Base")));
  save("Natives", with_wrappers(fixture("Natives")));

  EXPECT_EQ(run_shell(fmt::format("'{}' -Xverify:all --limit-modules java.base -cp '{}:{}' sample.Check", JAVA,
                                  directory.path(), FIXTURE_CLASSES))
                .output,
            "false false false false false [Plain, Busy, a1099511627776+2, LateFrame, Old]\n"
            "[ duration false, private static eventHandler true, private transient duration true, "
            "private transient startTime true]\n"
            "12345 cast\n0\nwrapped_unbound\nwrapped_ticks\n");
}

TEST(Rewrite, ReadsNamesAndTraits) {
  const Bytes plain = fixture("Plain");
  EXPECT_EQ(read_names(plain).name, "sample/Plain");
  EXPECT_EQ(read_names(plain).super_name, "sample/Base");
  EXPECT_EQ(read_event_traits(plain).registered, std::nullopt);
  EXPECT_EQ(read_event_traits(fixture("Busy")).registered, true);
  EXPECT_EQ(read_event_traits(fixture("Unregistered")).registered, false);
  EXPECT_FALSE(read_event_traits(plain).is_abstract);
  EXPECT_TRUE(read_event_traits(fixture("Base")).is_abstract);
  EXPECT_TRUE(read_event_traits(fixture("OwnCommit")).declares_event_method);
  EXPECT_FALSE(read_event_traits(fixture("OwnStartTime")).has_event_members);
  EXPECT_TRUE(read_event_traits(as_event(plain)).has_event_members);
  EXPECT_FALSE(read_event_traits(as_event(plain)).declares_event_method);
  EXPECT_EQ(read_fields(plain).at(0).descriptor, "I");
  EXPECT_TRUE(read_methods(fixture("Natives")).at(1).is_native());
}

TEST(Rewrite, RefusesMembersThatClashOrAreMissing) {
  EXPECT_THAT(error_of([] { as_event(fixture("OwnStartTime")); }), HasSubstr("its own member 'startTime'"));
  EXPECT_THAT(error_of([] { as_event(fixture("OwnCommit")); }), HasSubstr("its own member 'commit'"));
  EXPECT_THAT(error_of([] { with_wrappers(fixture("Plain")); }), HasSubstr("no native method mix"));
}

TEST(Rewrite, RefusesAFullConstantPool) {
  const Bytes plain = fixture("Plain");
  Reader in(plain);
  Writer out;
  out.append(in.take(8));
  Reader pool = in;
  const int count = pool.u2();
  const ConstantPool skipped(in);
  out.u2(UINT16_MAX).append(pool.take(pool.rest().size() - in.rest().size()));
  for (int index = count; index < UINT16_MAX; ++index) out.u1(3).u4(index);
  EXPECT_EQ(error_of([&] { as_event(out.append(in.rest()).finish()); }), "the constant pool is full");
}

TEST(Rewrite, FillsAnInitializerToTheLimitAndNoFurther) {
  const auto rewrite_with_initializer = [](size_t size) {
    const Bytes plain = fixture("Plain");
    ClassFile event(plain);
    add_code(event.pool, event.add_method(kStatic, "<clinit>", "()V"), {Bytes(size, kReturn)});
    return error_of([&] { as_event(event.write()); });
  };
  EXPECT_EQ(rewrite_with_initializer(65527), "no error");
  EXPECT_THAT(rewrite_with_initializer(65528), HasSubstr("65536 bytes of code"));
}

}  // namespace
}  // namespace jfrnative::classfile
