package jfrnative.programs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/**
 * Loads the library as a program would, through the agent jar if that is on the class path, and then becomes the
 * program that its first argument names.
 */
public final class Loading {
  /** A property that names a class to initialise before the library loads. */
  public static final String FIRST_CLASS = "loading.first";

  public static void main(String[] args) throws Throwable {
    Class.forName(System.getProperty(FIRST_CLASS, "java.lang.Object"));
    try {
      if (Loading.class.getResource("/jfrnative/Library.class") == null) {
        System.loadLibrary("jfrnative");
      } else {
        Class.forName("jfrnative.Library").getMethod("load").invoke(null);
      }
    } catch (UnsatisfiedLinkError e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
    MethodHandles.publicLookup()
        .findStatic(Class.forName(args[0]), "main", MethodType.methodType(void.class, String[].class))
        .invokeExact(Arrays.copyOfRange(args, 1, args.length));
  }
}
