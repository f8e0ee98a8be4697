package jfrnative.harness;

import java.nio.file.Path;

/** Where the things under test are. Tests run in java-tests/. */
public final class Product {
  static final Path BUILD = Path.of(System.getProperty("jfrnative.build", "../build")).toAbsolutePath();

  public static final Path LIBRARY = BUILD.resolve("lib/libjfrnative.so").normalize();
  public static final Path AGENT_JAR = BUILD.resolve("lib/jfrnative-agent.jar").normalize();
  /** scripts/test-native-image builds it. */
  public static final Path IMAGE = BUILD.resolve("image/programs").normalize();
  public static final Path COMMAND = BUILD.resolve("bin/jfrnative").normalize();

  /** Starts each error and warning. */
  public static final String PREFIX = "jfrnative: ";

  private Product() {}
}
