#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <optional>
#include <random>

#include "temporary_directory.h"
#include "tooling/command_table.h"

namespace jfrnative::tooling {
namespace {

using namespace std::literals;

// The listener and its clients take turns on the test's thread.
struct AttachTest : testing::Test {
  void start(VmListener vm, std::chrono::milliseconds patience = 1h) {
    listener.emplace(tmp.path(), vm, patience);
    commands.emplace(vm != VmListener::kNone);
    commands->add("Say", {"Says it.", "Low", [](std::string_view text) { return output(fmt::format("<{}>", text)); }});
    commands->add("Big", {"Says much.", "High", [](auto) { return output(std::string(1 << 20, 'x')); }});
    commands->add("Fail", {"Fails.", "Low", [](auto) -> Response { throw Error("no luck"); }});
  }

  void serve() {
    listener->serve([&](const AttachRequest& request) { return commands->respond(request); }, 1ms);
    if (!vm_socket) return;
    if (!vm_client) vm_client = File(accept(vm_socket.descriptor(), nullptr, nullptr), path);
    if (std::string bytes(1000, '\0'); recv(vm_client.descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT) > 0) {
      AttachRequestReader reader;
      reader.add(bytes);
      const std::string line = reader.request().arguments[0];
      std::exchange(vm_client, {})
          .write(bytes_of(line == "help -all" ? "0\nGC.run\n\tCollects.\n\n" : "0\nVM ran " + line));
    }
  }

  File open_socket(int (*call)(int, const sockaddr*, socklen_t)) const {
    File socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0), path);
    sockaddr_un address{AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    EXPECT_EQ(call(socket.descriptor(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    return socket;
  }

  std::string talk(const File& client, std::string_view bytes) {
    std::string reply;
    std::string piece(64 * 1024, '\0');
    for (int round = 0; round < 10'000; round++) {
      bytes.remove_prefix(std::max<ssize_t>(0, send(client.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL)));
      serve();
      const ssize_t count = recv(client.descriptor(), piece.data(), piece.size(), 0);
      if (count == 0 || (count < 0 && errno != EAGAIN)) return reply;
      reply.append(piece, 0, std::max<ssize_t>(count, 0));
    }
    return "still connected";
  }
  std::string talk(std::string_view bytes) { return talk(open_socket(connect), bytes); }
  std::string jcmd(const std::string& line) { return talk(AttachRequest{"jcmd", {line}}.encode()); }

  TemporaryDirectory tmp;
  const std::string path = tmp / fmt::format(".java_pid{}", getpid());
  std::optional<CommandTable> commands;
  std::optional<AttachListener> listener;
  File vm_socket, vm_client;
};

TEST_F(AttachTest, RunsCommandsAndRefusesInHotSpotsWords) {
  start(VmListener::kNone);
  EXPECT_EQ(talk("1\0jcmd\0Say hi\0\0\0"sv), "0\n<hi>");
  EXPECT_EQ(jcmd("  Say  a b \r\n\n# note\nSay\tc"), "0\n<a b><c>");
  EXPECT_EQ(jcmd("Say a\nNo\nSay b"), "-1\n<a>java.lang.IllegalArgumentException: Unknown diagnostic command\n");
  EXPECT_EQ(jcmd("Fail"), "-1\nno luck\n");
  EXPECT_EQ(talk("1\0setflag\0\0\0\0"sv), "-1\nOperation setflag not recognized!");
  EXPECT_THAT(jcmd("help"), testing::HasSubstr("available:\nBig\nFail\nSay\nhelp\n"));
  EXPECT_EQ(jcmd("help Say"), "0\nSay\nSays it.\n\nImpact: Low\n\nSyntax: Say\n");
  EXPECT_EQ(jcmd("Say --help"), jcmd("help Say"));
  EXPECT_EQ(jcmd("help No"), "0\nHelp unavailable : 'No' : No such command\n");
  EXPECT_EQ(jcmd("Big").size(), 2 + (1 << 20));
}

TEST_F(AttachTest, BadClientsDoNotBlockTheNext) {
  start(VmListener::kNone);
  std::vector<File> silent(2 * AttachListener::kMaxClients);
  for (File& client : silent) client = open_socket(connect);
  const File never_reads = open_socket(connect);
  never_reads.write(bytes_of("1\0jcmd\0Big\0\0\0"sv));
  open_socket(connect).write(bytes_of("1\0jcmd\0Big\0\0\0"sv));

  EXPECT_EQ(talk("GET / HTTP/1.0\r\n"), "101\n");
  EXPECT_EQ(jcmd(std::string(1 << 20, 'x')), "-1\nThe request is longer than 262144 bytes\n");
  EXPECT_EQ(jcmd("Say next"), "0\n<next>");
  EXPECT_EQ(talk(silent.front(), ""), "");
}

TEST_F(AttachTest, DropsASilentClient) {
  start(VmListener::kNone, 20ms);
  EXPECT_EQ(talk("1\0jc"sv), "");
}

TEST_F(AttachTest, SocketIsPrivateComesBackAndGoesAtTheEnd) {
  start(VmListener::kNone);
  std::filesystem::remove(path);
  serve();
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms(0600));
  EXPECT_EQ(jcmd("Say back"), "0\n<back>");
  listener.reset();
  EXPECT_TRUE(std::filesystem::is_empty(tmp.path()));
}

TEST_F(AttachTest, ServesNoOtherUserEvenIfTheSocketIsOpenToAll) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can be another user";
  start(VmListener::kNone);
  for (const std::string& name : {tmp.path(), path}) std::filesystem::permissions(name, std::filesystem::perms::all);
  ASSERT_EQ(seteuid(65534), 0);
  const File stranger = open_socket(connect);
  ASSERT_EQ(seteuid(0), 0);
  EXPECT_EQ(talk(stranger, "1\0jcmd\0Say hi\0\0\0"sv), "");
}

TEST_F(AttachTest, ForwardsTheRestToTheVmsListener) {
  start(VmListener::kStartsWithVm);
  EXPECT_THAT(jcmd("GC.run"), testing::StartsWith("-1\nthe VM's own attach listener does not answer"));
  std::filesystem::remove(path);
  vm_socket = open_socket(bind);
  listen(vm_socket.descriptor(), 1);
  serve();

  EXPECT_EQ(jcmd("Say mine"), "0\n<mine>");
  EXPECT_EQ(jcmd("Say a\nGC.run x\nVM.info"), "0\n<a>VM ran GC.run x\nVM.info");
  EXPECT_EQ(jcmd("help GC.run"), "0\nVM ran help GC.run");
  EXPECT_THAT(jcmd("help"), testing::HasSubstr("\nFail\nGC.run\nSay\n"));
  listener.reset();
  EXPECT_TRUE(std::filesystem::is_empty(tmp.path()));
}

TEST(AttachRequestTest, SurvivesAnySplitting) {
  std::mt19937 random(1);
  const auto text = [&] {
    std::string bytes(random() % 20, '\0');
    for (char& byte : bytes) byte = static_cast<char>(1 + random() % 255);
    return bytes;
  };
  for (int i = 0; i < 500; i++) {
    const std::string bytes = AttachRequest{text(), {text(), text(), text()}}.encode();
    const size_t cut = random() % bytes.size();
    AttachRequestReader reader;
    ASSERT_EQ(reader.add(bytes.substr(0, cut)), AttachRequestReader::State::kIncomplete);
    ASSERT_EQ(reader.add(bytes.substr(cut) + text()), AttachRequestReader::State::kComplete);
    ASSERT_EQ(reader.request().encode(), bytes);
  }
}

}  // namespace
}  // namespace jfrnative::tooling
