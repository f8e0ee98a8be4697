import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Prints the files under a folder, whatever their names, that have a chunk by HotSpot's own recorder. */
public final class BuiltinRecordings {
  private static final int MAGIC = 0x464c5200;
  private static final int HEADER_SIZE = 68;
  private static final int METADATA_TYPE = 0;
  /** HotSpot counts its metadata from 1. */
  private static final long OUR_FIRST_METADATA_ID = 1_000_000;

  public static void main(String[] args) throws IOException {
    int recordings = 0;
    try (Stream<Path> paths = Files.walk(Path.of(args[0]))) {
      for (Path path : paths.filter(Files::isRegularFile).filter(Files::isReadable).toList()) {
        long lowest = lowestMetadataId(path);
        recordings += lowest == Long.MAX_VALUE ? 0 : 1;
        if (lowest < OUR_FIRST_METADATA_ID) {
          System.out.println(path);
        }
      }
    }
    System.err.println("Checked who wrote " + recordings + " recordings.");
  }

  /** Stops at the first chunk that is not whole, since some tests damage their files. */
  private static long lowestMetadataId(Path path) throws IOException {
    long lowest = Long.MAX_VALUE;
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      for (long start = 0, size; file.length() - start > HEADER_SIZE; start += size) {
        file.seek(start);
        int magic = file.readInt();
        file.readInt(); // version
        size = file.readLong();
        file.readLong(); // last checkpoint
        long metadata = file.readLong();
        if (magic != MAGIC || metadata < HEADER_SIZE || metadata >= size || size > file.length() - start) {
          break;
        }
        file.seek(start + metadata);
        long metadataSize = readNumber(file);
        if (metadataSize <= 0 || metadataSize > size - metadata || readNumber(file) != METADATA_TYPE) {
          break;
        }
        readNumber(file); // start
        readNumber(file); // duration
        lowest = Math.min(lowest, readNumber(file));
      }
    }
    return lowest;
  }

  private static long readNumber(RandomAccessFile file) throws IOException {
    long value = 0;
    for (int shift = 0, next = 0x80; next >= 0x80 && shift <= 56; shift += 7) {
      next = file.read();
      value |= (long) (shift == 56 ? next : next & 0x7f) << shift;
    }
    return value;
  }
}
