package jfrnative.programs.image;

import java.util.Arrays;
import jfrnative.programs.Basics;
import jfrnative.programs.Ending;
import jfrnative.programs.Hello;
import jfrnative.programs.JdkEvents;
import jfrnative.programs.Lifecycle;
import jfrnative.programs.Monitoring;
import jfrnative.programs.Operated;
import jfrnative.programs.Settings;
import jfrnative.programs.Values;
import jfrnative.programs.streaming.Streams;

/** The main class of the native image. It becomes the program that its first argument names. */
public final class Imaged {
  public static void main(String[] words) throws Exception {
    String[] args = Arrays.copyOfRange(words, 1, words.length);
    switch (words[0].substring(words[0].lastIndexOf('.') + 1)) {
      case "Basics" -> Basics.main(args);
      case "Ending" -> Ending.main(args);
      case "Hello" -> Hello.main(args);
      case "InImage" -> InImage.main(args);
      case "JdkEvents" -> JdkEvents.main(args);
      case "Lifecycle" -> Lifecycle.main(args);
      case "Monitoring" -> Monitoring.main(args);
      case "Operated" -> Operated.main(args);
      case "Settings" -> Settings.main(args);
      case "Streams" -> Streams.main(args);
      case "Values" -> Values.main(args);
      default -> throw new IllegalArgumentException("The image lacks " + words[0]);
    }
  }
}
