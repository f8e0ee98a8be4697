package jfrnative.programs;

import jdk.jfr.Event;
import jdk.jfr.Name;

/** The event for scenarios that only need to tell one moment from another. */
@Name(Mark.NAME)
public final class Mark extends Event {
  public static final String NAME = "test.Mark";

  String text;

  public static void mark(String text) {
    Mark event = new Mark();
    event.text = text;
    event.commit();
  }
}
