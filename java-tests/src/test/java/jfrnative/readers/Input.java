package jfrnative.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.function.LongConsumer;

/** Decodes the numbers and strings of the file format. */
final class Input {
  private final ByteBuffer buffer;

  Input(byte[] bytes, int position) {
    buffer = ByteBuffer.wrap(bytes).position(position);
  }

  int position() {
    return buffer.position();
  }

  void skipBytes(int count) {
    buffer.position(buffer.position() + count);
  }

  void skipNumbers(int count) {
    for (int i = 0; i < count; i++) {
      number();
    }
  }

  long number() {
    long value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      byte next = buffer.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    return value | (long) buffer.get() << 56;
  }

  int count() {
    return Math.toIntExact(number());
  }

  /** Gives null for a pooled string, and passes its key on. */
  String string(LongConsumer pooled) {
    byte encoding = buffer.get();
    switch (encoding) {
      case 0:
        return null;
      case 1:
        return "";
      case 2:
        pooled.accept(number());
        return null;
      case 3:
        return text(UTF_8);
      case 4:
        char[] characters = new char[count()];
        for (int i = 0; i < characters.length; i++) {
          characters[i] = (char) number();
        }
        return new String(characters);
      case 5:
        return text(ISO_8859_1);
      default:
        throw new AssertionError("string encoding " + encoding + " before offset " + position());
    }
  }

  private String text(Charset charset) {
    int length = count();
    ByteBuffer text = buffer.slice(position(), length);
    skipBytes(length);
    try {
      return charset.newDecoder().decode(text).toString();
    } catch (CharacterCodingException e) {
      throw new AssertionError("the string before offset " + position() + " is not standard " + charset, e);
    }
  }
}
