package jfrnative.programs;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;

/** Runs the events that its arguments name. JAR!CLASS is in a jar that is itself a resource. */
public final class Packaged {
  private static final class NestedLoader extends ClassLoader {
    private final String jar;

    NestedLoader(String jar) {
      this.jar = jar;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (InputStream resource = getSystemResourceAsStream(jar);
          ZipInputStream nested = new ZipInputStream(resource)) {
        for (ZipEntry entry; (entry = nested.getNextEntry()) != null; ) {
          if (entry.getName().equals(name + ".class")) {
            byte[] bytes = nested.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
          }
        }
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
      throw new ClassNotFoundException(name);
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    for (String argument : args) {
      String[] parts = argument.split("!");
      Class<?> type = parts.length == 1 ? Class.forName(argument) : new NestedLoader(parts[0]).loadClass(parts[1]);
      if (Boolean.getBoolean("register")) {
        FlightRecorder.register(type.asSubclass(Event.class));
      }
      ((Runnable) type.getConstructor().newInstance()).run();
    }
  }
}
