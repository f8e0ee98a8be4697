package jfrnative.programs;

import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.scenario;

import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.ValueDescriptor;
import jfrnative.programs.shapes.Catalogue;

/** Event classes of every shape, loaded at different times by different loaders. */
public final class Shapes {
  public static void main(String[] args) throws Exception {
    Catalogue early = new Catalogue();
    scenario("membersAreThoseOfHotSpot", () -> System.out.println("members " + early.get()));
    recorded(
        "loadedBeforeTheRecorder",
        recording -> {
          recording.start();
          early.run();
        });
    recorded("loadedDuringARecordingAndUnloaded", Shapes::loadAndUnload);
    recorded(
        "inANamedModule",
        recording -> {
          recording.start();
          catalogueIn(Loaders.module("test.shapes", Catalogue.class.getPackageName())).run();
        });
    recorded("definedByManyLoaders", Shapes::manyLoaders);
    recorded("madeByEventFactory", Shapes::factory);
    recorded("unregisteredAndRegisteredAgain", Shapes::unregister);
  }

  private static Runnable catalogueIn(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> copy = loader.loadClass(Catalogue.class.getName());
    checkEquals(loader, copy.getClassLoader());
    return (Runnable) copy.getConstructor().newInstance();
  }

  private static void loadAndUnload(Recording recording) throws Exception {
    recording.start();
    WeakReference<ClassLoader> loader = runInOwnLoader();
    await(
        "the recorder lets the loader go",
        () -> {
          System.gc();
          return loader.get() == null;
        });
  }

  private static WeakReference<ClassLoader> runInOwnLoader() throws Exception {
    try (URLClassLoader loader = Loaders.isolated("plug-in")) {
      catalogueIn(loader).run();
      return new WeakReference<>(loader);
    }
  }

  /** Most are unloaded, and forgotten, before the others are first used. */
  private static void manyLoaders(Recording recording) throws Exception {
    List<Class<?>> kept = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      try (URLClassLoader loader = Loaders.isolated("copy " + i)) {
        Class<?> copy = loader.loadClass(Mark.class.getName());
        if (i % 100 != 0) continue;
        kept.add(copy);
        System.gc();
      }
    }
    recording.start();
    for (Class<?> copy : kept) copy.getMethod("mark", String.class).invoke(null, copy.getClassLoader().getName());
  }

  private static void factory(Recording recording) {
    recording.start();
    EventFactory factory =
        EventFactory.create(
            List.of(new AnnotationElement(Name.class, "test.Dynamic")),
            List.of(new ValueDescriptor(String.class, "text"), new ValueDescriptor(long.class, "number")));
    Event event = factory.newEvent();
    event.set(0, "made at run time");
    event.set(1, 42L);
    event.commit();
  }

  private static void unregister(Recording recording) {
    recording.start();
    Mark.mark("first");
    FlightRecorder.unregister(Mark.class);
    check(!new Mark().isEnabled(), "an unregistered event is disabled");
    Mark.mark("unregistered");
    FlightRecorder.register(Mark.class);
    Mark.mark("again");
  }
}
