package dev.surety.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/// One tree object, in git's own encoding: a mode, a name and a binary id for each entry.
final class Folder {
  private final byte[] bytes;
  private final int idLength;

  Folder(byte[] bytes, int idLength) {
    this.bytes = bytes;
    this.idLength = idLength;
  }

  /// Scans rather than decodes, since history is searched for a few names in many folders.
  Optional<Entry> find(String name) {
    var wanted = name.getBytes(UTF_8);
    for (int start = 0; start < bytes.length; ) {
      int space = indexOf(' ', start);
      int end = indexOf(0, space);
      if (Arrays.equals(bytes, space + 1, end, wanted, 0, wanted.length)) {
        return Optional.of(entry(start, space, end));
      }
      start = end + 1 + idLength;
    }
    return Optional.empty();
  }

  Map<String, Entry> entries() {
    var entries = new LinkedHashMap<String, Entry>();
    for (int start = 0; start < bytes.length; ) {
      int space = indexOf(' ', start);
      int end = indexOf(0, space);
      entries.put(new String(bytes, space + 1, end - space - 1, UTF_8), entry(start, space, end));
      start = end + 1 + idLength;
    }
    return entries;
  }

  int size() {
    return bytes.length;
  }

  private Entry entry(int start, int space, int end) {
    var mode =
        "0".repeat(Math.max(0, 6 - (space - start)))
            + new String(bytes, start, space - start, UTF_8);
    return new Entry(mode, HexFormat.of().formatHex(bytes, end + 1, end + 1 + idLength));
  }

  private int indexOf(int value, int from) {
    int index = from;
    while (bytes[index] != value) {
      index++;
    }
    return index;
  }
}
