package jfrnative.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Event;
import jdk.jfr.Name;

/** Commits numbered events of known sizes, and lists those sizes in NAME.sent, so that a reader can weigh a loss. */
public final class Parcels {
  public static final String TYPE = "test.Parcel";
  /** The bytes of a small one, and what a large one has besides its filler. */
  public static final int LEAST_OVERHEAD = 80;
  public static final int MOST_OVERHEAD = 100;

  // Too long for any JDK to pool.
  private static final String FILLER = "x".repeat(140_000);

  @Name(TYPE)
  static final class Parcel extends Event {
    int number;
    long a = -1;
    long b = -1;
    long c = -1;
    long d = -1;
    long e = -1;
    long f = -1;
    long g = -1;
    long h = -1;
    String filler;
  }

  private final List<String> sizes = new ArrayList<>();

  void sendMegabytes(int megabytes) {
    for (int left = megabytes << 20; left > 0; left -= FILLER.length()) {
      send(FILLER);
    }
  }

  void sendSmall(int count) {
    for (int i = 0; i < count; i++) {
      send("");
    }
  }

  void list(String name) throws IOException {
    Files.write(Path.of(name + ".sent"), sizes);
  }

  private void send(String filler) {
    Parcel parcel = new Parcel();
    parcel.number = sizes.size();
    parcel.filler = filler;
    parcel.commit();
    sizes.add(Integer.toString(filler.length()));
  }
}
