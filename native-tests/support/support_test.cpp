#include <fcntl.h>
#include <gmock/gmock.h>

#include "support/error.h"
#include "support/file.h"
#include "support/log.h"
#include "support/unicode.h"
#include "temporary_directory.h"

namespace jfrnative {
namespace {

TEST(File, WritesMorePiecesThanOneCallTakes) {
  const TemporaryDirectory directory;
  std::vector<std::string> texts;
  std::string expected;
  for (int i = 0; i < 200; i++) expected += texts.emplace_back(i % 7, static_cast<char>('a' + i % 26));
  std::vector<ByteView> pieces;
  pieces.reserve(texts.size());
  for (const std::string& text : texts) pieces.push_back(bytes_of(text));
  File(directory / "f", O_WRONLY | O_CREAT).write_at(0, pieces);
  EXPECT_EQ(read_file(directory / "f"), expected);
}

TEST(File, ErrorNamesFileAndCause) {
  EXPECT_THAT([] { read_file("/no/such"); },
              testing::ThrowsMessage<Error>(testing::StrEq("cannot open /no/such: No such file or directory")));
}

TEST(Unicode, ConvertsBothWays) {
  EXPECT_EQ(to_utf8(u"aé€😀"), "aé€😀");
  EXPECT_EQ(to_utf16("aé€😀"), u"aé€😀");
  EXPECT_EQ(to_utf8(std::u16string{0xD83D, u'x', 0xDE00}), "\uFFFDx\uFFFD");
  EXPECT_EQ(to_utf16("a\xFF"), u"a\uFFFD");
}

TEST(Unicode, ConvertsModifiedUtf8) {
  EXPECT_EQ(from_modified_utf8("é\xC0\x80\xED\xA0\xBD\xED\xB8\x80"), std::string("é\0😀", 7));
  EXPECT_EQ(to_modified_utf8(std::string("é\0😀", 7)), "é\xC0\x80\xED\xA0\xBD\xED\xB8\x80");
}

TEST(Warning, IsOneLineAndGivenOnce) {
  WarnOnce warning;
  testing::internal::CaptureStderr();
  warning("bad name {} at {:.1f}", "a\nb", 0.5);
  warning("again");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "jfrnative: bad name a\\x0ab at 0.5\n");
}

}  // namespace
}  // namespace jfrnative
