package jfrnative.programs;

import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.checkEquals;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import jdk.jfr.Event;

/** Defines an event class that cannot be rewritten (argument "full"), or damaged ones (argument "damaged"). */
public final class BadClasses extends ClassLoader {
  public static final String NAME = "Crowded";
  private static final int MAX_POOL_COUNT = 0xffff;

  public static void main(String[] args) throws IOException {
    if (args[0].equals("full")) {
      Class<?> type = define(eventClass(MAX_POOL_COUNT));
      checkEquals(Event.class, type.getSuperclass());
      checkEquals(0, type.getDeclaredFields().length + type.getDeclaredMethods().length);
    } else {
      byte[] whole = eventClass(5);
      for (int length = 0; length < whole.length; length++) {
        check(isRefused(Arrays.copyOf(whole, length)), "the VM refuses the first " + length + " bytes");
      }
    }
  }

  private static Class<?> define(byte[] bytes) {
    return new BadClasses().defineClass(NAME, bytes, 0, bytes.length);
  }

  private static boolean isRefused(byte[] bytes) {
    try {
      define(bytes);
      return false;
    } catch (ClassFormatError e) {
      return true;
    }
  }

  /** A subclass of Event with no members. */
  private static byte[] eventClass(int poolCount) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream output = new DataOutputStream(bytes);
    output.writeInt(0xcafebabe);
    output.writeInt(55);
    output.writeShort(poolCount);
    writeClassConstant(output, NAME, 1);
    writeClassConstant(output, "jdk/jfr/Event", 3);
    for (int index = 5; index < poolCount; index++) {
      output.writeByte(3); // CONSTANT_Integer
      output.writeInt(index);
    }
    // Flags, this class, its superclass, and the counts of interfaces, fields, methods and attributes.
    for (int value : new int[] {0x21, 2, 4, 0, 0, 0, 0}) {
      output.writeShort(value);
    }
    return bytes.toByteArray();
  }

  private static void writeClassConstant(DataOutputStream output, String name, int index) throws IOException {
    output.writeByte(1); // CONSTANT_Utf8
    output.writeUTF(name);
    output.writeByte(7); // CONSTANT_Class
    output.writeShort(index);
  }
}
