package jfrnative.programs;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Knows nothing of recordings. Commits a mark for each line of its input, until one is empty. */
public final class Operated {
  public static void main(String[] arguments) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    System.out.println("ready");
    for (String line; (line = input.readLine()) != null && !line.isEmpty(); ) {
      Mark.mark(line);
      System.out.println("marked " + line);
    }
  }
}
