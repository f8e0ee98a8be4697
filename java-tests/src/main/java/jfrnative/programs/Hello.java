package jfrnative.programs;

/** Knows nothing of jdk.jfr. */
public final class Hello {
  public static final String GREETING = "hello from main";

  public static void main(String[] args) {
    System.out.println(GREETING);
  }
}
