#include "periodic/catalogue.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>
#include <set>

#include "support/file.h"

namespace jfrnative::periodic {
namespace {

constexpr std::string_view kGeneratedMark = "<!-- The rest is made from periodic/catalogue.cpp. -->\n";

std::string catalogue_as_markdown() {
  std::string text;
  for (const SourceInfo& info : event_sources()) {
    std::string rows;
    for (const BuiltInEvent& event : built_in_events()) {
      if (event.source == info.source) rows += fmt::format("| `jdk.{}` | {} |\n", event.name, event.note);
    }
    if (rows.empty()) continue;
    text += fmt::format("\n### {}\n\nNeeds {}.\n\n| Event | Notes |\n|---|---|\n{}", info.name, info.requirement, rows);
  }
  return text;
}

TEST(Catalogue, NamesEachEventOnceUnderAKnownSource) {
  std::set<std::string_view> names;
  for (const Lack& lack : lacking_events([](Source) { return false; }))
    names.insert(lack.events.begin(), lack.events.end());
  EXPECT_EQ(names.size(), built_in_events().size());
}

TEST(Catalogue, HasEveryTypeThatTheCodeNames) {
  std::set<std::string> names;
  for (const BuiltInEvent& event : built_in_events()) names.emplace(event.name);
  const std::regex type_name(R"re("jdk\.([A-Z]\w+)")re");
  const std::filesystem::path top = std::filesystem::path(__FILE__).parent_path() / "../..";
  size_t found = 0;
  for (const char* folder : {"host", "jni", "periodic", "recorder"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(top / folder)) {
      const std::string code = file.is_regular_file() ? read_file(file.path()) : "";
      for (std::sregex_iterator name(code.begin(), code.end(), type_name), end; name != end; ++name, found++)
        EXPECT_TRUE(names.contains(name->str(1))) << name->str() << " in " << file.path();
    }
  }
  EXPECT_GT(found, 40);
}

TEST(Catalogue, TellsWhatAVmLacks) {
  const std::vector<Lack> lacks = lacking_events([](Source source) { return source != Source::kCompiler; });
  ASSERT_EQ(lacks.size(), 1);
  EXPECT_THAT(lacks[0].events, testing::Contains("CompilerStatistics"));
  EXPECT_THAT(lacks[0].events, testing::Not(testing::Contains("CPULoad")));
}

TEST(Catalogue, IsWhatTheManualSays) {
  const std::string path = std::filesystem::path(__FILE__).parent_path() / "../../docs/events.md";
  const std::string page = read_file(path);
  const size_t mark = page.find(kGeneratedMark);
  ASSERT_NE(mark, std::string::npos);
  const std::string wanted = page.substr(0, mark + kGeneratedMark.size()) + catalogue_as_markdown();
  if (getenv("UPDATE_DOCS") != nullptr) File(path, O_WRONLY | O_TRUNC).write(bytes_of(wanted));
  EXPECT_EQ(read_file(path), wanted) << "Run: UPDATE_DOCS=1 build/bin/periodic-tests";
}

}  // namespace
}  // namespace jfrnative::periodic
