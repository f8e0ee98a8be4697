package jfrnative.programs.shapes;

import java.lang.reflect.Member;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Registered;

/** One event class of each shape. Making a catalogue loads them all; running it commits one event of each. */
public final class Catalogue implements Runnable, Supplier<String> {
  abstract static class Base extends Event {
    int inherited = 1;
  }

  @Name("test.Parent")
  static class Parent extends Base {
    int middle = 2;
  }

  @Name("test.Child")
  static final class Child extends Parent {
    int own = 3;
    transient int notRecorded;
    static int neither;
  }

  @Name("test.Inner")
  final class Inner extends Event {}

  @Name("test.Generic")
  static final class Generic<T extends Comparable<T>> extends Event implements Supplier<T> {
    String text = "generic";
    T unsupportedType;

    @Override
    public T get() {
      return unsupportedType;
    }
  }

  /** Its initialiser has switches and a handler, whose offsets must survive what is prepended to it. */
  @Name("test.Initialised")
  static final class Initialised extends Event {
    static int computed;
    int value = computed;

    static {
      for (int i = 0; i < 4; i++) {
        switch (i) {
          case 0:
            computed += 1;
            break;
          case 1:
            computed += 10;
            break;
          case 2:
            computed += 100;
            break;
          default:
            try {
              computed += Integer.parseInt("not a number");
            } catch (NumberFormatException e) {
              computed += 1000;
            }
        }
        switch (i * 1000) {
          case 3000:
            computed += 10_000;
            break;
          case -1_000_000:
            computed = 0;
            break;
          default:
        }
      }
    }
  }

  @Name("test.SelfCommitting")
  static final class SelfCommitting extends Event {
    void commitFromWithin() {
      begin();
      end();
      if (isEnabled() && shouldCommit()) {
        commit();
      }
    }
  }

  @Registered(false)
  abstract static class UnregisteredBase extends Event {}

  @Name("test.NeverRegistered")
  static final class NeverRegistered extends UnregisteredBase {}

  @Name("test.RegisteredAgain")
  @Registered(true)
  static final class RegisteredAgain extends UnregisteredBase {}

  @Name("test.RegisteredByHand")
  @Registered(false)
  static final class RegisteredByHand extends Event {
    boolean registered;
  }

  @Name("test.Disabled")
  @Enabled(false)
  static final class Disabled extends Event {}

  private final List<Event> events;
  private final SelfCommitting selfCommitting = new SelfCommitting();
  private final RegisteredByHand byHand = new RegisteredByHand();

  public Catalogue() {
    @Name("test.Local")
    class Local extends Event {}

    // The child comes first, so that it loads before its superclasses.
    events =
        List.of(
            new Child(),
            new Parent(),
            new Inner(),
            new Local(),
            new Generic<String>(),
            new Initialised(),
            new NeverRegistered(),
            new RegisteredAgain(),
            new Disabled());
  }

  @Override
  public void run() {
    events.forEach(Event::commit);
    selfCommitting.commitFromWithin();
    byHand.commit();
    FlightRecorder.register(RegisteredByHand.class);
    byHand.registered = true;
    byHand.commit();
  }

  /** The members that the VM added to an abstract and to a concrete class. */
  @Override
  public String get() {
    return syntheticMembers(Base.class) + " " + syntheticMembers(Child.class);
  }

  private static TreeSet<String> syntheticMembers(Class<?> type) {
    TreeSet<String> names = new TreeSet<>();
    Stream.<Member>concat(Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods()))
        .filter(Member::isSynthetic)
        .forEach(member -> names.add(member.getName()));
    return names;
  }
}
