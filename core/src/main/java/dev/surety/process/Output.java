package dev.surety.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;

/// One stream of a program. Past the limit it keeps the start and the end, where errors are.
public final class Output {
  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final ArrayDeque<byte[]> end = new ArrayDeque<>();
  private final int halfLimit;
  private long endSize;
  private long dropped;

  Output(int limit) {
    halfLimit = limit / 2;
  }

  void readAll(InputStream stream) {
    var buffer = new byte[16 << 10];
    try {
      for (int count; (count = stream.read(buffer)) >= 0; ) {
        append(buffer, count);
      }
    } catch (IOException _) {
      // Ending a process closes its pipes under the reader. The exit status tells that story.
    }
  }

  private synchronized void append(byte[] buffer, int count) {
    int fitting = Math.min(count, halfLimit - start.size());
    start.write(buffer, 0, fitting);
    if (fitting < count) {
      end.add(Arrays.copyOfRange(buffer, fitting, count));
      endSize += count - fitting;
    }
    while (endSize > halfLimit) {
      var oldest = end.remove();
      int excess = (int) Math.min(oldest.length, endSize - halfLimit);
      if (excess < oldest.length) {
        end.addFirst(Arrays.copyOfRange(oldest, excess, oldest.length));
      }
      endSize -= excess;
      dropped += excess;
    }
  }

  /// The bytes written so far, those that were dropped included.
  public synchronized long size() {
    return start.size() + endSize + dropped;
  }

  public synchronized boolean wasCut() {
    return dropped > 0;
  }

  /// What was kept, with a line that marks the cut, if any.
  public synchronized byte[] bytes() {
    if (end.isEmpty()) {
      return start.toByteArray();
    }
    var all = new ByteArrayOutputStream();
    all.writeBytes(start.toByteArray());
    if (wasCut()) {
      all.writeBytes(("\n[" + dropped + " bytes left out]\n").getBytes(UTF_8));
    }
    end.forEach(all::writeBytes);
    return all.toByteArray();
  }

  public String text() {
    return new String(bytes(), UTF_8);
  }
}
