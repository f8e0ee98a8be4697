package jfrnative.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The bytes of one chunk, cut out of a recording. */
public record Chunk(byte[] bytes) {
  static final int HEADER_SIZE = 68;
  private static final int MAGIC = 0x464c5200;
  private static final long OUR_FIRST_METADATA_ID = 1_000_000;

  static List<Chunk> split(byte[] file) {
    List<Chunk> chunks = new ArrayList<>();
    ByteBuffer buffer = ByteBuffer.wrap(file);
    for (int start = 0; start < file.length; ) {
      assertThat(file.length - start).as("bytes left at offset %d", start).isGreaterThan(HEADER_SIZE);
      assertThat(buffer.getInt(start)).as("magic at offset %d", start).isEqualTo(MAGIC);
      long size = buffer.getLong(start + 8);
      assertThat(size).as("size of the chunk at %d", start).isBetween(HEADER_SIZE + 1L, (long) file.length - start);
      chunks.add(new Chunk(Arrays.copyOfRange(file, start, start + (int) size)));
      start += (int) size;
    }
    return chunks;
  }

  public long startNanos() {
    return header(32);
  }

  public long durationNanos() {
    return header(40);
  }

  boolean isFinished() {
    return bytes[64] == 0;
  }

  int lastCheckpointOffset() {
    return (int) header(16);
  }

  /** Positioned at the id in the chunk's last metadata event. */
  Input metadata() {
    Input input = new Input(bytes, (int) header(24));
    input.skipNumbers(4); // size, type, start, duration
    return input;
  }

  /** HotSpot counts its metadata from 1. */
  boolean isOurs() {
    return metadata().number() >= OUR_FIRST_METADATA_ID;
  }

  private long header(int offset) {
    return ByteBuffer.wrap(bytes).getLong(offset);
  }
}
