package jfrnative.readers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How the values of one type are written, according to a chunk's metadata. */
record Layout(long id, String name, List<Field> fields) {
  record Field(String name, long type, boolean pooled, boolean array) {}

  static Map<Long, Layout> of(Chunk chunk) {
    Input input = chunk.metadata();
    input.skipNumbers(1);
    String[] strings = new String[input.count()];
    for (int i = 0; i < strings.length; i++) {
      strings[i] = input.string(key -> {});
    }
    Map<Long, Layout> layouts = new HashMap<>();
    readElement(input, strings, layouts, new ArrayList<>());
    return layouts;
  }

  private static void readElement(Input input, String[] strings, Map<Long, Layout> layouts, List<Field> siblings) {
    String element = strings[input.count()];
    Map<String, String> attributes = new HashMap<>();
    for (int left = input.count(); left > 0; left--) {
      attributes.put(strings[input.count()], strings[input.count()]);
    }
    List<Field> fields = new ArrayList<>();
    for (int left = input.count(); left > 0; left--) {
      readElement(input, strings, layouts, fields);
    }
    if (element.equals("class")) {
      long id = Long.parseLong(attributes.get("id"));
      Layout other = layouts.put(id, new Layout(id, attributes.get("name"), fields));
      if (other != null) {
        throw new AssertionError(other.name() + " and " + attributes.get("name") + " share the id " + id);
      }
    } else if (element.equals("field")) {
      siblings.add(
          new Field(
              attributes.get("name"),
              Long.parseLong(attributes.get("class")),
              attributes.containsKey("constantPool"),
              attributes.containsKey("dimension")));
    }
  }
}
