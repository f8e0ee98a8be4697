package jfrnative.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Checks that a chunk defines every constant that it refers to. No reader can tell us: each turns a missing key into
 * null, which is also a legal value.
 */
final class References {
  private static final long METADATA = 0;
  private static final long CHECKPOINT = 1;

  private record Constant(String type, long key) {}

  private final Map<Long, Layout> layouts;
  private final Set<Constant> defined = new HashSet<>();
  private final Map<Constant, Layout> users = new HashMap<>();

  private References(Chunk chunk) {
    layouts = Layout.of(chunk);
  }

  static void check(Chunk chunk) {
    References references = new References(chunk);
    int checkpoint = 0;
    for (int start = Chunk.HEADER_SIZE; start < chunk.bytes().length; ) {
      Input input = new Input(chunk.bytes(), start);
      int end = start + input.count();
      long type = input.number();
      if (type == CHECKPOINT) {
        input.skipNumbers(2);
        long link = checkpoint == 0 ? 0 : checkpoint - start;
        assertThat(input.number()).as("link of the checkpoint at %d", start).isEqualTo(link);
        checkpoint = start;
        references.readPools(input);
      } else if (type != METADATA) {
        references.readValue(input, references.layout(type), references.layout(type));
      }
      if (end <= start || (type != METADATA && input.position() != end)) {
        throw new AssertionError("the event of type " + type + " at offset " + start + " has the wrong size");
      }
      start = end;
    }
    assertThat(chunk.lastCheckpointOffset()).as("last checkpoint").isPositive().isEqualTo(checkpoint);
    assertThat(references.users.entrySet().stream()
            .filter(use -> !references.defined.contains(use.getKey()))
            .map(use -> use.getKey() + " in " + use.getValue().name())
            .limit(10))
        .as("constants that are used and not defined")
        .isEmpty();
  }

  private void readPools(Input input) {
    input.skipBytes(1);
    for (int pools = input.count(); pools > 0; pools--) {
      Layout layout = layout(input.number());
      for (int entries = input.count(); entries > 0; entries--) {
        defined.add(new Constant(layout.name(), input.number()));
        readValue(input, layout, layout);
      }
    }
  }

  private void readValue(Input input, Layout layout, Layout user) {
    switch (layout.name()) {
      case "boolean", "byte" -> input.skipBytes(1);
      case "float" -> input.skipBytes(Float.BYTES);
      case "double" -> input.skipBytes(Double.BYTES);
      case "char", "short", "int", "long" -> input.skipNumbers(1);
      case "java.lang.String" -> input.string(key -> users.putIfAbsent(new Constant(layout.name(), key), user));
      default -> layout.fields().forEach(field -> readField(input, field, user));
    }
  }

  private void readField(Input input, Layout.Field field, Layout user) {
    Layout layout = layout(field.type());
    for (int left = field.array() ? input.count() : 1; left > 0; left--) {
      if (!field.pooled()) {
        readValue(input, layout, user);
        continue;
      }
      long key = input.number();
      if (key != 0) { // 0 stands for null
        users.putIfAbsent(new Constant(layout.name(), key), user);
      }
    }
  }

  private Layout layout(long type) {
    Layout layout = layouts.get(type);
    if (layout == null) {
      throw new AssertionError("the metadata has no type " + type);
    }
    return layout;
  }
}
