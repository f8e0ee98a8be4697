#include "repository/chunk_header.h"

#include "repository/encoding.h"

namespace jfrnative {
namespace {

constexpr uint32_t kChunkMagic = 0x464C5200;  // "FLR\0"
constexpr uint16_t kMajorVersion = 2;
constexpr uint8_t kCompressedIntegersFlag = 1;
constexpr uint8_t kFinalFlag = 2;

}  // namespace

std::array<uint8_t, ChunkHeader::kSize> ChunkHeader::encode() const {
  std::array<uint8_t, kSize> bytes{};
  uint8_t* out = put_big_endian(bytes.data(), kChunkMagic);
  for (const uint16_t version : {kMajorVersion, minor_version}) out = put_big_endian(out, version);
  for (const uint64_t offset : {size, last_checkpoint, metadata}) out = put_big_endian(out, offset);
  for (const int64_t time : {start.epoch_nanos, duration_nanos, start.ticks, ticks_per_second}) {
    out = put_big_endian(out, time);
  }
  bytes[kGenerationOffset] = generation;
  bytes.back() = kCompressedIntegersFlag | (is_final ? kFinalFlag : 0);
  return bytes;
}

std::optional<ChunkHeader> ChunkHeader::decode(ByteView bytes) {
  Reader in(bytes);
  if (bytes.size() < kSize || in.big_endian(4) != kChunkMagic || in.big_endian(2) != kMajorVersion) return {};
  ChunkHeader header;
  header.minor_version = static_cast<uint16_t>(in.big_endian(2));
  for (uint64_t* offset : {&header.size, &header.last_checkpoint, &header.metadata}) *offset = in.big_endian(8);
  for (int64_t* time :
       {&header.start.epoch_nanos, &header.duration_nanos, &header.start.ticks, &header.ticks_per_second}) {
    *time = static_cast<int64_t>(in.big_endian(8));
  }
  header.generation = bytes[kGenerationOffset];
  header.is_final = (bytes[kSize - 1] & kFinalFlag) != 0;
  return header;
}

}  // namespace jfrnative
