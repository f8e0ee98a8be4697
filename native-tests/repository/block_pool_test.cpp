#include "repository/block_pool.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <thread>

#include "repository/journal.h"
#include "repository/journal_reader.h"
#include "temporary_directory.h"

namespace jfrnative {
namespace {

void commit_text(const Block& block, std::string_view text) {
  block.commit(std::ranges::copy(text, block.committed()).out);
}

TEST(BlockPool, GivesEachBlockToOneThreadAtATime) {
  BlockPool pool;
  std::atomic<size_t> drained = 0;
  std::atomic<int> running = 4;
  std::vector<std::jthread> threads;
  for (char name = 'a'; name < 'e'; name++) {
    threads.emplace_back([&, name] {
      for (int i = 0; i < 500; i++) {
        Block& block = pool.acquire(i % 50 == 0 ? 100'000 : 10);
        commit_text(block, std::string(10, name));
        if (i % 3 != 0 || !pool.hand_on(block)) pool.retire(block);
      }
      running--;
    });
  }
  for (bool last = false; !last; pool.trim(0)) {
    last = running == 0;
    for (const auto& [block, retirement] : pool.drainable(false)) {
      const ByteView events = block->unwritten();
      for (size_t i = 0; i < events.size(); i++) ASSERT_EQ(events[i], events[i / 10 * 10]);
      drained += events.size();
      block->mark_written(events, 1);
      if (retirement != 0) pool.recycle(*block);
    }
  }
  EXPECT_EQ(drained, 4 * 500 * 10);
  EXPECT_EQ(pool.backlog(), 0);
}

TEST(BlockPool, RemovesFilesThatItNoLongerNeeds) {
  const TemporaryDirectory directory;
  BlockPool pool;
  pool.use_directory(directory.path());
  Block& block = pool.acquire(3 << 20);
  pool.retire(block);
  pool.recycle(block);
  EXPECT_FALSE(std::filesystem::is_empty(directory.path()));
  pool.trim(0);
  pool.trim(0);
  EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
}

TEST(Journal, HasAnEventInTheBlockUntilItsBatchIsInTheChunk) {
  const TemporaryDirectory repository;
  Journal journal(repository.path());
  BlockPool pool;
  pool.use_directory(journal.directory());
  const auto left_in_blocks = [&] {
    std::string text;
    JournalReader(repository.path(), [](const std::string& problem) {
      FAIL() << problem;
    }).read_blocks([&](ByteView events) { text += text_of(events); });
    return text;
  };
  Block& block = pool.acquire(10);
  commit_text(block, "first");
  block.mark_written(block.unwritten(), 1);
  commit_text(block, "second");
  EXPECT_EQ(left_in_blocks(), "firstsecond");
  journal.advance(1, nullptr);
  EXPECT_EQ(left_in_blocks(), "second");
  EXPECT_TRUE(JournalReader::is_in_use(repository.path()));
}

}  // namespace
}  // namespace jfrnative
