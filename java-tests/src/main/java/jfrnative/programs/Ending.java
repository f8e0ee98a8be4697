package jfrnative.programs;

/** Commits the mark "main" from a deep stack, prints "ready", and ends in the way that its argument names. */
public final class Ending {
  public static final int EXIT_CODE = 7;

  public enum Way {
    RETURN,
    EXIT,
    THROW,
    WAIT
  }

  public static void main(String[] args) throws InterruptedException {
    descend(100);
    System.out.println("ready");
    switch (Way.valueOf(args[0])) {
      case EXIT:
        System.exit(EXIT_CODE);
        break;
      case THROW:
        throw new IllegalStateException("uncaught on purpose");
      case WAIT:
        Thread.sleep(Long.MAX_VALUE);
        break;
      default:
    }
  }

  private static void descend(int depth) {
    if (depth == 0) {
      Mark.mark("main");
    } else {
      descend(depth - 1);
    }
  }
}
