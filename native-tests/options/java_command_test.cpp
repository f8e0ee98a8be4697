#include "options/java_command.h"

#include <gmock/gmock.h>

#include <random>

#include "options/option_text.h"
#include "shell.h"
#include "temporary_directory.h"

namespace jfrnative::options {
namespace {

using Words = std::vector<std::string>;

struct Collecting : testing::Test {
  Words take(Words arguments) {
    command.arguments = std::move(arguments);
    return take_recorder_words(command, [&](const std::string& text) {
      copies.push_back(text);
      return "copy";
    });
  }
  std::string file(const std::string& name, std::string_view text) const {
    save_file(directory / name, text);
    return directory / name;
  }

  const std::string on = "-XX:+FlightRecorder";
  TemporaryDirectory directory;
  JavaCommand command{"java"};
  Words copies;
};

TEST_F(Collecting, StopsAtTheProgram) {
  for (const Words& rest : {Words{"Main", on},
                            {"-jar", "a.jar", on},
                            {"-m", "a/b", on},
                            {"--module=a/b", on},
                            {"Main", "@" + file("arguments", on)},
                            {"@@Main", on}}) {
    Words arguments{"-cp", "x", "--add-opens", "y", on};
    arguments.append_range(rest);
    EXPECT_EQ(take(arguments), Words{on});
    arguments.erase(arguments.begin() + 4);
    EXPECT_EQ(command.arguments, arguments);
  }
  EXPECT_EQ(take({"-jar", on, "a.jar"}), Words{on});
  EXPECT_EQ(take({"--disable-@files", "@" + file("arguments", on)}), Words{});
}

TEST_F(Collecting, FollowsJavasOrder) {
  command.variables = {{"JAVA_TOOL_OPTIONS", "-Da='b c' '-Xlog:jfr:1'"},
                       {"JDK_JAVA_OPTIONS", "-Xlog:jfr:2"},
                       {"_JAVA_OPTIONS", "-Xlog:jfr:5 -Dx"}};
  EXPECT_EQ(take({"-XX:VMOptionsFile=" + file("vm", "-Xlog:jfr:3 -Dy"), "-Xlog:jfr:4"}),
            (Words{"-Xlog:jfr:1", "-Xlog:jfr:2", "-Xlog:jfr:3", "-Xlog:jfr:4", "-Xlog:jfr:5"}));
  EXPECT_EQ(command.arguments, Words{"-XX:VMOptionsFile=copy"});
  EXPECT_EQ(copies, Words{" -Dy"});
  EXPECT_EQ(command.variables,
            (decltype(command.variables){{"JAVA_TOOL_OPTIONS", "-Da='b c'"}, {"_JAVA_OPTIONS", "-Dx"}}));
}

TEST_F(Collecting, CopiesOnlyArgumentFilesThatChange) {
  const std::string clean = "@" + file("clean", "# " + on + "\n-cp");
  const std::string mixed = "@" + file("mixed", "x\r\n\"-Xlog:gc,\\\r\n   jfr\" -Dk='#' Main " + on);
  EXPECT_EQ(take({clean, mixed, on}), Words{"-Xlog:jfr"});
  EXPECT_EQ(command.arguments, (Words{clean, "@copy", on}));
  EXPECT_EQ(copies, Words{"x\r\n\"-Xlog:gc\" -Dk='#' Main " + on});
}

TEST_F(Collecting, SharesLogWords) {
  EXPECT_EQ(take({"-Xlog:disable", "-Xlog:all=error,jfr*,gc:stderr:pid", "-Xlog:gc"}),
            (Words{"-Xlog:disable", "-Xlog:all=error,jfr*:stderr:pid"}));
  EXPECT_EQ(command.arguments, (Words{"-Xlog:disable", "-Xlog:all=error,gc:stderr:pid", "-Xlog:gc"}));
}

TEST_F(Collecting, KnowsTheToolsOfTheJdk) {
  command.program = "/jdk/bin/javac";
  EXPECT_EQ(take({"A.java", "-J" + on, "-J-Xmx1g"}), Words{on});
  prepend_vm_option(command, "-agentpath:x");
  EXPECT_EQ(command.arguments, (Words{"-J-agentpath:x", "A.java", "-J-Xmx1g"}));
}

TEST_F(Collecting, SplitsALaunchAtItsProgram) {
  const JavaLaunch jar = split_launch({"-cp", "ignored", "-jar", "-ea", "app.jar", "-cp", "@kept"});
  EXPECT_EQ(jar.vm_options, (Words{"-cp", "ignored", "-ea"}));
  EXPECT_EQ(jar.program, (Words{"-jar", "app.jar", "-cp", "@kept"}));
  EXPECT_EQ(jar.class_path, "app.jar");

  const JavaLaunch from_file = split_launch({"@" + file("arguments", "--class-path 'a b'\r\nMain one"), "two"});
  EXPECT_EQ(from_file.program, (Words{"Main", "one", "two"}));
  EXPECT_EQ(from_file.class_path, "a b");

  const JavaLaunch module = split_launch({"-p", "mods", "-m", "app/Main"});
  EXPECT_EQ(module.program, (Words{"-m", "app/Main"}));
  EXPECT_EQ(module.class_path, std::nullopt);
  EXPECT_THROW(split_launch({"-cp"}), Error);
}

TEST(OptionText, ReadsBackWhatItQuoted) {
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    const TextSyntax& syntax = round % 2 == 0 ? kArgumentFileSyntax : kVariableSyntax;
    std::string word;
    for (auto left = 1 + random() % 8; left > 0; --left) word += "n #'\"\\\n\r\t"[random() % 9];
    const std::vector<Token> tokens = syntax.tokenize(syntax.quote(word) + " " + word);
    if (round % 2 == 0 || !tokens.empty()) {
      ASSERT_EQ(tokens.at(0).word, word);
    }
    ASSERT_EQ(syntax.tokenize(syntax.quote(word)).size(), 1);
  }
}

}  // namespace
}  // namespace jfrnative::options
