package dev.surety.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.agent.backend.OutputReading;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/// Splits a stream into lines as its bytes arrive, in bounded memory.
final class Lines extends OutputStream {
  /// A longer line is dropped whole, since a cut could leave half a secret.
  private static final int LONGEST = 8 << 20;

  private final Consumer<String> reader;
  private ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private boolean dropping;
  private volatile long size;

  Lines(Consumer<String> reader) {
    this.reader = reader;
  }

  @Override
  public void write(int next) {
    write(new byte[] {(byte) next}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    size = size() + length;
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        keep(bytes, start, i);
        emit();
        start = i + 1;
      }
    }
    keep(bytes, start, offset + length);
  }

  /// Hands over a last line that has no line break.
  @Override
  public void close() {
    if (pending.size() > 0) {
      emit();
    }
  }

  /// The bytes so far. Any thread may ask.
  long size() {
    return size;
  }

  private void keep(byte[] bytes, int from, int to) {
    if (dropping) {
      return;
    }
    pending.write(bytes, from, to - from);
    if (pending.size() >= LONGEST) {
      // Said at once, since the line may never end.
      pending = new ByteArrayOutputStream();
      dropping = true;
      reader.accept(OutputReading.LINE_TOO_LONG);
    }
  }

  private void emit() {
    if (!dropping) {
      var line = pending.toString(UTF_8);
      pending = new ByteArrayOutputStream();
      reader.accept(line);
    }
    dropping = false;
  }
}
