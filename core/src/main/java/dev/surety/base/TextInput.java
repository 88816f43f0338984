package dev.surety.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Reads text that a user hands in: UTF-8, with or without a byte order mark, up to a limit.
public final class TextInput {
  private TextInput() {}

  public static String read(Path file, int limitInMegabytes) {
    try (var stream = Files.newInputStream(file)) {
      return read(stream, file.toString(), limitInMegabytes);
    } catch (IOException e) {
      throw unreadable(file.toString(), e);
    }
  }

  public static String read(InputStream stream, String name, int limitInMegabytes) {
    try {
      var bytes = stream.readNBytes((limitInMegabytes << 20) + 1);
      if (bytes.length > limitInMegabytes << 20) {
        throw new UserError(
            name + " is larger than the limit of " + limitInMegabytes + " MB",
            "Check that it is the file you meant.");
      }
      return decode(bytes, name);
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  public static String decode(byte[] bytes, String name) {
    try {
      var text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      // No text has a NUL, and UTF-16 without a byte order mark is full of them.
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return withoutByteOrderMark(text);
    } catch (CharacterCodingException e) {
      throw new UserError(name + " is not UTF-8 text", "Save it as UTF-8 and try again.", e);
    }
  }

  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static UserError unreadable(String name, IOException cause) {
    return Disk.failure("Cannot read " + name, cause);
  }
}
