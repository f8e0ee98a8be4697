#include "periodic/vm/reports.h"

#include <gmock/gmock.h>

namespace jfrnative::periodic {
namespace {

using std::nullopt;
using testing::ElementsAre;
using testing::FieldsAre;

TEST(Reports, OneCodeHeapHasAllCounts) {
  EXPECT_THAT(parse_code_heaps("CodeCache: size=9Kb used=7Kb max_used=7Kb free=2Kb\n bounds [0x10, 0x20, 0x30]\n"
                               " total_blobs=5 nmethods=1 adapters=3\n full_count=4\n"),
              ElementsAre(FieldsAre("CodeCache", 0x10, 0x30, 2048, 5, 1, 3, 4)));
}

TEST(Reports, TotalsAreNotGivenToOneOfSeveralCodeHeaps) {
  EXPECT_THAT(parse_code_heaps("CodeHeap 'a': free=1Kb\n bounds [0x1, 0x2, 0x3]\n"
                               "CodeHeap 'b': free=0Kb\n bounds [0x3, 0x4, 0x5]\n"
                               "CodeCache: size=9Kb, free=1Kb\n total_blobs=5, nmethods=1, adapters=3, full_count=1\n"),
              ElementsAre(FieldsAre("CodeHeap 'a'", 1, 3, 1024, nullopt, nullopt, nullopt, nullopt),
                          FieldsAre("CodeHeap 'b'", 3, 5, 0, nullopt, nullopt, nullopt, nullopt)));
}

TEST(Reports, FindsATableByNameInAnyLocale) {
  const std::string_view report =
      "A statistics:\nNumber of buckets : 1\nB statistics:\nNumber of buckets : 8 = 64 bytes\n"
      "Number of entries : 10 = 80 bytes\nTotal footprint :   = 144 bytes\nAverage bucket size : 1.250\n"
      "Variance of bucket size : 0,250\nStd. dev. of bucket size: 0.500\nMaximum bucket size : 2\n";
  EXPECT_THAT(parse_table(report, "B"), testing::Optional(FieldsAre(8, 10, 144, 2, 1.25, 0.25, 0.5)));
  EXPECT_FALSE(parse_table(report, "C"));
}

TEST(Reports, ListsNativeMemoryByUse) {
  EXPECT_THAT(parse_native_memory("Total: reserved=9, committed=5\n  mmap: reserved=1, committed=1\n\n"
                                  "-   Thread (reserved=8, committed=4)\n    (stack: reserved=7, committed=1)\n"),
              ElementsAre(FieldsAre("Total", 9, 5), FieldsAre("Thread", 1, 3), FieldsAre("Thread Stack", 7, 1)));
  EXPECT_TRUE(parse_native_memory("Native memory tracking is not enabled\n").empty());
}

TEST(Reports, GivesHiddenClassesToTheLoaderAbove) {
  EXPECT_THAT(parse_loaders("ClassLoader Parent CLD* Classes ChunkSz BlockSz Type\n"
                            "0x00 0x00 0xa0 9 8 7 <boot class loader>\n   3 2 1 + hidden classes\n"
                            "0x10 0x00 0xb0 6 5 4 a.Loader\nTotal = 2 18 15 12\n"),
              ElementsAre(FieldsAre(true, 0xa0, FieldsAre(9, 8, 7), FieldsAre(3, 2, 1)),
                          FieldsAre(false, 0xb0, FieldsAre(6, 5, 4), FieldsAre(0, 0, 0))));
}

}  // namespace
}  // namespace jfrnative::periodic
