package jfrnative.programs;

import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.StackProbe.probe;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;

/** Records probes while the VM does all that could make a remembered stack wrong. It is also its own Java agent. */
public final class ExactStacks {
  /** The test compiles this many versions of the class Guest, which differ only in their line numbers. */
  public static final int GUEST_VERSIONS = 3;

  private static final int CALLS_TO_COMPILE = 20_000;
  private static final int PATHS = 8;

  private static Instrumentation instrumentation;
  private static Turn turn = new Turn();
  private static int yields;

  /** Calls the probe by one of several paths. */
  public interface Route {
    void follow(int path, boolean record);
  }

  /** Inlined on the assumption that it has no subclass. */
  static class Turn {
    boolean isLeft(int path) {
      return (path & 1) == 0;
    }
  }

  static final class LateTurn extends Turn {
    @Override
    boolean isLeft(int path) {
      return (path & 1) != 0;
    }
  }

  private static final class GuestLoader extends ClassLoader {
    Route define(int version) throws Exception {
      byte[] bytes = guest(version);
      return (Route) defineClass("Guest", bytes, 0, bytes.length).getConstructor().newInstance();
    }
  }

  private ExactStacks() {}

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) throws Exception {
    scenario("recompilation", () -> heat((path, record) -> descend(path, 3, record)));
    scenario("depthLimit", ExactStacks::depthLimit);
    scenario("deoptimisation", ExactStacks::deoptimisation);
    scenario("nativeFrames", ExactStacks::nativeFrames);
    scenario("classUnloading", ExactStacks::classUnloading);
    scenario("redefinition", ExactStacks::redefinition);
    if (Runtime.version().feature() >= 21) {
      scenario("virtualThreads", ExactStacks::virtualThreads);
    }
  }

  private static void scenario(String name, Scenarios.Action action) throws IOException {
    Scenarios.recorded(
        name,
        recording -> {
          recording.start();
          action.run();
        });
  }

  /** Takes the route through every tier of compilation, and records each of its paths on the way. */
  private static void heat(Route route) {
    for (int call = 0; call < CALLS_TO_COMPILE; call++) {
      route.follow(call, (call + PATHS) % (CALLS_TO_COMPILE / 4) < PATHS || call < PATHS);
    }
  }

  /** Twice, since the second stack is a remembered one. */
  private static void recordEachPath(Route route) {
    for (int call = 0; call < 2 * PATHS; call++) {
      route.follow(call, true);
    }
  }

  private static void descend(int path, int depth, boolean record) {
    if (depth == 0) {
      probe(record);
    } else if ((path & 1) == 0) {
      descend(path >> 1, depth - 1, record);
    } else {
      detour(path >> 1, depth - 1, record);
    }
  }

  private static void detour(int path, int depth, boolean record) {
    descend(path, depth, record);
  }

  private static void depthLimit() {
    for (int depth = 45; depth < 150; depth++) {
      descend(0, depth, true);
      descend(depth, depth, true);
    }
  }

  private static void deoptimisation() {
    heat((path, record) -> wind(path, 4, record, () -> {}));
    // Loading the subclass invalidates the compiled frames below, which then wait to be returned to.
    wind(0b0110_1001_1100, 12, true, () -> turn = (Turn) instantiate(ExactStacks.class.getName() + "$LateTurn"));
    heat((path, record) -> wind(path, 4, record, () -> {}));
  }

  private static void wind(int path, int depth, boolean record, Runnable atBottom) {
    if (depth == 0) {
      runApart(atBottom);
    } else if (turn.isLeft(path)) {
      wind(path >> 1, depth - 1, record, atBottom);
    } else {
      wind(path >> 1, depth - 1, record, atBottom);
    }
    probe(record);
  }

  /** The test forbids inlining this, so that a new kind of action does not disturb the caller's code. */
  private static void runApart(Runnable action) {
    action.run();
  }

  private static Object instantiate(String name) {
    try {
      return Class.forName(name).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  private static void nativeFrames() throws Exception {
    Method reflected = ExactStacks.class.getDeclaredMethod("descend", int.class, int.class, boolean.class);
    MethodHandle handle = MethodHandles.insertArguments(MethodHandles.lookup().unreflect(reflected), 1, 3);
    Route throughHandle =
        MethodHandleProxies.asInterfaceInstance(
            Route.class, handle.asType(MethodType.methodType(void.class, int.class, boolean.class)));
    for (int path = 0; path < 4 * PATHS; path++) {
      reflected.invoke(null, path, 3, true);
      throughHandle.follow(path, true);
      calledByVm(path);
    }
  }

  /** Class.forName is native, and calls the loader from inside the VM. */
  private static void calledByVm(int path) throws ClassNotFoundException {
    ClassLoader loader =
        new ClassLoader() {
          @Override
          public Class<?> loadClass(String name) {
            descend(path, 3, true);
            return Object.class;
          }
        };
    Class.forName("java.lang.Object", false, loader);
  }

  /** Each guest's methods and code take the place in memory of an earlier one's. */
  private static void classUnloading() throws Exception {
    int unloaded = 0;
    for (int round = 0; round < 8 * GUEST_VERSIONS; round++) {
      WeakReference<?> loader = visitGuest(round % GUEST_VERSIONS);
      System.gc();
      unloaded += loader.get() == null ? 1 : 0;
    }
    check(unloaded > 0, "guests are unloaded during the recording");
  }

  private static WeakReference<?> visitGuest(int version) throws Exception {
    GuestLoader loader = new GuestLoader();
    heat(loader.define(version));
    return new WeakReference<>(loader);
  }

  private static void redefinition() throws Exception {
    Route guest = new GuestLoader().define(0);
    for (int round = 1; round <= 3 * GUEST_VERSIONS; round++) {
      recordEachPath(guest);
      if (round % 4 == 0) {
        heat(guest);
      }
      instrumentation.redefineClasses(new ClassDefinition(guest.getClass(), guest(round % GUEST_VERSIONS)));
    }
  }

  private static byte[] guest(int version) throws IOException {
    return Files.readAllBytes(Path.of("guest" + version, "Guest.class"));
  }

  private static void virtualThreads() throws Exception {
    Runnable task = () -> heat((path, record) -> suspend(path, record ? 30 : 3, record));
    Thread thread = (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
    thread.join();
  }

  /** After a yield, most frames stay frozen on the heap, where a collection moves them. */
  private static void suspend(int path, int depth, boolean record) {
    if (depth == 0) {
      runApart(record ? ExactStacks::yieldAndCollect : () -> {});
    } else if ((path & 1) == 0) {
      suspend(path >> 1, depth - 1, record);
    } else {
      suspend(path >> 1, depth - 1, record);
    }
    probe(record & depth % 10 == 0);
  }

  private static void yieldAndCollect() {
    Thread.yield();
    if (++yields % PATHS == 0) {
      System.gc();
      Thread.yield();
    }
  }
}
