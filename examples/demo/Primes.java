import java.math.BigInteger;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;

/** Counts primes in three ways, and records each search as an event. It uses only the standard jdk.jfr API. */
public final class Primes {
  private static final int LIMIT = 1_500_000;

  @Name("demo.Search")
  @Label("Prime Search")
  @Category("Demo")
  static final class Search extends Event {
    @Label("Method")
    String method;

    @Label("Limit")
    int limit;

    @Label("Primes Found")
    int found;
  }

  public static void main(String[] args) {
    search("a sieve", 4 * LIMIT, Primes::countBySieve);
    search("trial division", LIMIT, Primes::countByDivision);
    search("BigInteger", LIMIT / 100, Primes::countByBigInteger);
  }

  private static void search(String method, int limit, IntUnaryOperator count) {
    Search event = new Search();
    event.begin();
    event.method = method;
    event.limit = limit;
    event.found = count.applyAsInt(limit);
    event.commit();
    System.out.println(event.found + " primes below " + limit + ", by " + method);
  }

  private static int countBySieve(int limit) {
    BitSet primes = new BitSet(limit);
    primes.set(2, limit);
    for (int prime = 2; prime * prime < limit; prime = primes.nextSetBit(prime + 1)) {
      for (int multiple = prime * prime; multiple < limit; multiple += prime) {
        primes.clear(multiple);
      }
    }
    return primes.cardinality();
  }

  private static int countByDivision(int limit) {
    int count = 0;
    for (int number = 2; number < limit; number++) {
      count += hasDivisor(number) ? 0 : 1;
    }
    return count;
  }

  private static boolean hasDivisor(int number) {
    for (int divisor = 2; divisor * divisor <= number; divisor++) {
      if (number % divisor == 0) {
        return true;
      }
    }
    return false;
  }

  private static int countByBigInteger(int limit) {
    int count = 0;
    for (int number = 2; number < limit; number++) {
      count += BigInteger.valueOf(number).isProbablePrime(20) ? 1 : 0;
    }
    return count;
  }
}
