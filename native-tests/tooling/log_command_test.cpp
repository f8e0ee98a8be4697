#include "tooling/log_command.h"

#include <gmock/gmock.h>

#include "options/recorder_options.h"
#include "support/error.h"

namespace jfrnative::tooling {
namespace {

// What the recorder's log is told, then what the VM is asked or the client is answered.
std::string run_log_command(bool vm_has_listener, const std::string& line) {
  std::string outcome;
  CommandTable table(vm_has_listener);
  add_log_command(table, [&](const options::LogOption& option) {
    outcome = option.disables_all ? "off; " : fmt::format("{} to {}; ", option.selections.size(), option.output);
  });
  const Response response = table.respond({"jcmd", {line}});
  const auto* forward = std::get_if<Forward>(&response);
  return outcome + (forward != nullptr ? forward->request.arguments[0] : std::get<AttachReply>(response).text);
}

TEST(LogCommandTest, SharesTheSelectionsWithTheVm) {
  EXPECT_EQ(run_log_command(true, "VM.log what=jfr+system=debug,jfr"), "2 to stdout; ");
  EXPECT_EQ(run_log_command(true, "VM.log output='a b:c.log' what=gc*,jfr=info decorators=pid"),
            "1 to file=a b:c.log; VM.log output='a b:c.log' what=gc* decorators=pid");
  EXPECT_EQ(run_log_command(true, "VM.log what=gc"), "VM.log what=gc");
  EXPECT_EQ(run_log_command(true, "VM.log 'What'=\"gc,jfr\""), "1 to stdout; VM.log what=gc");
  EXPECT_EQ(run_log_command(true, "VM.log output=what=gc,jfr what=gc,jfr"),
            "1 to file=what=gc,jfr; VM.log output=what=gc,jfr what=gc");
  EXPECT_EQ(run_log_command(true, "VM.log output=#2 what=all=off"), "VM.log output=#2 what=all=off");
  EXPECT_EQ(run_log_command(true, "VM.log disable"), "off; VM.log disable");
  EXPECT_EQ(run_log_command(true, "VM.log list"), "VM.log list");
  EXPECT_EQ(run_log_command(true, "help VM.log"), "help VM.log");
}

TEST(LogCommandTest, RefusesBadArguments) {
  for (const auto& [arguments, message] : {std::pair{"what=gc", "only the tag jfr"},
                                           {"what=jfr=loud", "log level"},
                                           {"foo=1", "Unknown argument 'foo' in diagnostic command."},
                                           {"disable=maybe", "Boolean parsing error"},
                                           {"what=jfr what=jfr", "Duplicates"},
                                           {"what='jfr", "quote is not closed"}}) {
    EXPECT_THAT(run_log_command(false, fmt::format("VM.log {}", arguments)),
                testing::AllOf(testing::StartsWith("java.lang.IllegalArgumentException"), testing::HasSubstr(message)));
  }
  EXPECT_THAT(run_log_command(false, "help VM.log"), testing::HasSubstr("\twhat : [optional] "));
}

TEST(JitMapOptionTest, NamesTheSinks) {
  const auto sinks = [](std::string_view text) {
    const options::JitMap map = options::parse_recorder_options(text).jit_map.value();
    return fmt::format("{:d}{:d}{:d}", map.perf_map, map.jitdump, map.oprofile);
  };
  EXPECT_EQ(sinks("jit-map"), "110");
  EXPECT_EQ(sinks("jit-map=False"), "000");
  EXPECT_EQ(sinks("jit-map=OProfile+perf-map"), "101");
  EXPECT_THAT([&] { sinks("jit-map=jitdmp"); }, testing::ThrowsMessage<Error>(testing::HasSubstr("jitdump")));
}

}  // namespace
}  // namespace jfrnative::tooling
