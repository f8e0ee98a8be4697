#include "periodic/secrets/redactor.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <gmock/gmock.h>

#include <random>

#include "support/file.h"
#include "temporary_directory.h"

namespace jfrnative::periodic {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string line_of(const Redactor& redactor, const std::vector<std::string_view>& arguments) {
  return redactor.command_line(arguments);
}

std::string random_text(std::mt19937& random, const std::vector<std::string_view>& pieces, size_t most) {
  std::string text;
  for (size_t left = random() % (most + 1); left > 0; left--) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Glob, AgreesWithFnmatch) {
  std::mt19937 random(1);
  for (int i = 0; i < 5000; i++) {
    const std::string glob = random_text(random, {"a", "B", "*", "?"}, 6);
    const std::string text = random_text(random, {"a", "A", "b", "*"}, 7);
    ASSERT_EQ(matches_glob(glob, text), fnmatch(glob.c_str(), text.c_str(), FNM_CASEFOLD) == 0) << glob << " " << text;
  }
}

TEST(Redactor, MasksValuesOfSecretKeysInAnyCase) {
  const Redactor redactor({}, {});
  for (const char* key : {"DB_PASSWORD", "javax.net.ssl.keyStorePassword", "GitHub_Token", "my.api-key", "DB_PASS",
                          "AWS_SECRET_ACCESS_KEY", "credentials", "sasl.jaas.config", "BASIC_AUTH_USER"}) {
    EXPECT_EQ(redactor.value(key, "x y"), "[REDACTED]") << key;
  }
}

TEST(Redactor, LeavesOtherTextAlone) {
  const Redactor redactor({}, {});
  for (const char* text : {"", "/opt/token:/usr/bin", "https://host:8080/a@b?c=d", "ssh://git@host/repo", "it's  ü",
                           "--author=me --bypass x", "http://[::1]:80/@", "com.acme.TokenServer 80"}) {
    EXPECT_EQ(redactor.value("KEY", text), text);
    EXPECT_EQ(line_of(redactor, {text}), text);
    EXPECT_EQ(redactor.joined_command_line(text), text);
  }
}

TEST(Redactor, MasksSecretsInsideValues) {
  const std::pair<const char*, const char*> cases[] = {
      {"postgres://me:pw@db/x", "postgres://me:[REDACTED]@db/x"},
      {"redis://:p@w@db", "redis://:[REDACTED]@db"},
      {"amqp://me:p/w@db", "amqp://me:[REDACTED]@db"},
      {"HTTPS://ghp1@host a://b:c@d", "HTTPS://[REDACTED]@host a://b:[REDACTED]@d"},
      {"jdbc:mysql://db/x?user=me&password=pw&ssl=1", "jdbc:mysql://db/x?user=me&password=[REDACTED]&ssl=1"},
      {"Server=db;Password=p;w", "Server=db;Password=[REDACTED]"},
      {"-Xmx1g -Dtoken='a b' -Da=b", "-Xmx1g -Dtoken=[REDACTED] -Da=b"},
      {"\"-Dtoken=a b\" c", "\"-Dtoken=[REDACTED] c"},
      {"-Dtoken=a\\ b c", "-Dtoken=[REDACTED] c"},
      {"run --password  pw file", "run --password  [REDACTED] file"},
      {R"({"user":"me","password": "p,\"w","a":1})", R"({"user":"me","password": [REDACTED],"a":1})"},
      {"Authorization: Bearer pw\nAccept: x", "Authorization: [REDACTED]\nAccept: x"},
      {"secret = pw", "secret = [REDACTED]"},
  };
  for (const auto& [text, masked] : cases) EXPECT_EQ(Redactor({}, {}).value("KEY", text), masked);
}

TEST(Redactor, MasksArgumentsAndKeepsTheirNames) {
  const Redactor redactor({}, {});
  EXPECT_EQ(line_of(redactor, {"java", "-Dmy password=a b", "--Token=c d", "--api-key", "e f", "file"}),
            "java -Dmy password=[REDACTED] --Token=[REDACTED] --api-key [REDACTED] file");
  EXPECT_EQ(line_of(redactor, {"-javaagent:a.jar=port=1,token=a b", "-Durl=x://u:p@h", "--password-stdin", "--all"}),
            "-javaagent:a.jar=port=1,token=[REDACTED] -Durl=x://u:[REDACTED]@h --password-stdin --all");
  EXPECT_EQ(line_of(redactor, {"sh", "-c", "TOKEN=a run"}), "sh -c TOKEN=[REDACTED]");
  EXPECT_EQ(line_of(redactor, {"sh", "-c", "run --secret a b"}), "sh -c run --secret [REDACTED] b");
}

TEST(Redactor, TakesTheWordsAfterASecretWhereQuotesAreLost) {
  const Redactor redactor({}, {});
  EXPECT_EQ(redactor.joined_command_line("run --password a b -v --token=c d"),
            "run --password [REDACTED] -v --token=[REDACTED]");
  EXPECT_EQ(redactor.joined_command_line("curl -H Authorization: Bearer a"), "curl -H Authorization: [REDACTED]");
}

TEST(Redactor, FiltersExtendOrReplaceTheDefaults) {
  const Redactor extended("+ pin ;*.code", "+--key *;hunter?");
  EXPECT_EQ(extended.value("PIN", "1"), "[REDACTED]");
  EXPECT_EQ(extended.value("token", "1"), "[REDACTED]");
  EXPECT_EQ(extended.value("OPTIONS", "a  hunter2 b"), "a  [REDACTED] b");
  EXPECT_EQ(line_of(extended, {"--key", "a", "b", "-Dx.code=1", "--pin=2", "--token=3"}),
            "[REDACTED] [REDACTED] b -Dx.code=[REDACTED] --pin=[REDACTED] --token=[REDACTED]");
  EXPECT_THAT(line_of(extended, {"-XX:FlightRecorderOptions:redact-argument=+--key *;hunter?"}),
              Not(HasSubstr("hunt")));

  const Redactor replaced("pin", "--key");
  EXPECT_EQ(replaced.value("token", "1"), "1");
  EXPECT_EQ(line_of(replaced, {"--key", "--token=1", "-Dpin=2"}), "[REDACTED] --token=1 -Dpin=[REDACTED]");
  EXPECT_EQ(Redactor("", "").value("token", "1"), "[REDACTED]");
}

TEST(Redactor, NoneTurnsItOff) {
  const Redactor off("none", "NONE");
  EXPECT_EQ(off.value("password", "x://u:p@h"), "x://u:p@h");
  EXPECT_EQ(off.joined_command_line("-Dtoken=a --token b x://u:p@h"), "-Dtoken=a --token b x://u:p@h");
  EXPECT_EQ(line_of(Redactor({}, "none"), {"-Dtoken=a", "--token=b"}), "-Dtoken=[REDACTED] --token=b");
}

TEST(Redactor, ReadsFiltersFromFiles) {
  const TemporaryDirectory directory;
  File(directory / "ké ys", O_WRONLY | O_CREAT).write(bytes_of("\xEF\xBB\xBFpin \r\n\r\ncode"));
  const Redactor redactor("@" + directory / "ké ys", {});
  EXPECT_EQ(redactor.value("pin", "1") + redactor.value("code", "2") + redactor.value("", "3"),
            "[REDACTED][REDACTED]3");
  EXPECT_THAT([&] { Redactor({}, "+@" + directory / "absent"); },
              testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr("redact-argument"), HasSubstr("absent"))));
}

TEST(Redactor, NoSurroundingsUncoverASecret) {
  const Redactor redactor({}, {});
  const std::vector<std::string_view> noise = {" ", "\"",  "'", "\\", "=",  ":",    "-",
                                               "a", "://", "@", "&",  "\n", "token"};
  std::mt19937 random(2);
  for (int i = 0; i < 2000; i++) {
    const std::string before = random_text(random, noise, 6);
    const std::string after = random_text(random, noise, 6);
    const std::string text = fmt::format("{} -Dpassword=hunter2{}", before, after);
    ASSERT_THAT(redactor.value("KEY", text), Not(HasSubstr("hunter2"))) << text;
    ASSERT_THAT(redactor.joined_command_line(text), Not(HasSubstr("hunter2"))) << text;
    ASSERT_THAT(line_of(redactor, {before, "--password", "hunter2" + after}), Not(HasSubstr("hunter2"))) << text;
  }
}

}  // namespace
}  // namespace jfrnative::periodic
