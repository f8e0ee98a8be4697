import jdk.jfr.Event;
import jdk.jfr.Name;

/** The least that shows a recorder at work. */
public final class Hello {
  @Name("test.Hello")
  static final class Greeting extends Event {}

  public static void main(String[] args) {
    new Greeting().commit();
  }
}
