#include "repository/encoding.h"

#include <gmock/gmock.h>

#include <random>

#include "repository/chunk_header.h"
#include "support/unicode.h"

namespace jfrnative {
namespace {

TEST(Varint, HasTheFormatsBytes) {
  const auto encoded = [](uint64_t value) {
    Bytes bytes;
    append_varint(bytes, value);
    return bytes;
  };
  EXPECT_EQ(encoded(127), Bytes{0x7F});
  EXPECT_EQ(encoded(300), (Bytes{0xAC, 0x02}));
  EXPECT_EQ(encoded(UINT64_MAX), Bytes(9, 0xFF));
}

TEST(Varint, ReadsAndSkipsWhatWasWritten) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; round++) {
    std::vector<uint64_t> values(random() % 30);
    Bytes bytes;
    for (uint64_t& value : values) append_varint(bytes, value = random() >> (round % 2 == 0 ? random() % 64 : 57));
    Reader reading(bytes);
    for (size_t count = 0; const uint64_t value : values) {
      ASSERT_EQ(reading.varint(), value);
      Reader skipping(bytes);
      skipping.skip_varints(++count);
      ASSERT_EQ(skipping.position(), reading.position());
    }
    Reader all(bytes);
    all.skip_varints(values.size());
    ASSERT_TRUE(all.remaining() == 0 && !all.failed());
    reading.varint();
    ASSERT_TRUE(reading.failed());
  }
}

TEST(RecordSize, CountsItself) {
  for (const size_t body : {0, 126, 127, 128, 16381, 16382, 16383, 2097149}) {
    const Bytes prefix = record_size_prefix(body);
    EXPECT_EQ(Reader(prefix).varint(), body + prefix.size());
  }
}

TEST(String, ReadsWhatWasWritten) {
  for (const char* text : {"", "plain", "é€😀"}) {
    Bytes bytes;
    append_string(bytes, to_utf16(text));
    EXPECT_EQ(Reader(bytes).string(), text);
    Reader cut(ByteView(bytes).first(bytes.size() - 1));
    cut.string();
    EXPECT_TRUE(cut.failed());
  }
}

TEST(ChunkHeader, ReadsWhatWasWritten) {
  const ChunkHeader header{1, 1000, 900, 800, {123456789012345, 77}, 5, kTicksPerSecond, 9, true};
  const auto bytes = header.encode();
  EXPECT_EQ(text_of(bytes).substr(0, 8), std::string_view("FLR\0\0\2\0\1", 8));
  EXPECT_EQ(bytes[67], 3);
  EXPECT_EQ(ChunkHeader::decode(bytes).value().encode(), bytes);
  EXPECT_FALSE(ChunkHeader::decode(ByteView(bytes).first(67)));
}

}  // namespace
}  // namespace jfrnative
