package dev.surety.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Disk;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An output stream. Text written here cannot steer the terminal, whoever wrote it.
public final class Terminal {
  private final OutputStream stream;
  private @Nullable IOException failure;
  private final boolean interactive;
  private final boolean coloured;
  private boolean showingProgress;
  private boolean flushesEagerly;

  public Terminal(OutputStream stream, boolean interactive, boolean coloured) {
    this.stream = new BufferedOutputStream(stream, 64 << 10);
    this.interactive = interactive;
    this.coloured = coloured;
  }

  /// Makes every write appear at once, as progress and errors must.
  synchronized Terminal unbuffered() {
    flushesEagerly = true;
    return this;
  }

  public boolean isInteractive() {
    return interactive;
  }

  /// Writes text with no line break. Control characters other than tab and newline are spelt out.
  public synchronized Terminal write(String text) {
    raw(inert(text));
    return this;
  }

  public synchronized Terminal write(Style style, String text) {
    raw(coloured ? "\033[" + style.code() + "m" + inert(text) + "\033[0m" : inert(text));
    return this;
  }

  public synchronized void line(String text) {
    write(text).raw("\n");
    if (interactive) {
      flush();
    }
  }

  /// Writes rows in aligned columns.
  public synchronized void table(List<List<String>> rows) {
    var cells = rows.stream().map(row -> row.stream().map(Terminal::oneLine).toList()).toList();
    var widths = new int[cells.stream().mapToInt(List::size).max().orElse(0)];
    for (var row : cells) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    for (var row : cells) {
      var text = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        text.append(row.get(column)).repeat(' ', widths[column] - row.get(column).length() + 2);
      }
      line(text.toString().stripTrailing());
    }
  }

  /// Shows a status line that the next write replaces. Only a terminal shows it.
  public synchronized void progress(String text) {
    if (interactive) {
      raw("\033[?7l" + oneLine(text) + "\033[?7h");
      showingProgress = true;
      flush();
    }
  }

  /// Writes exactly this, for formats that do their own escaping.
  public synchronized void raw(String text) {
    try {
      if (failure == null) {
        stream.write((showingProgress ? "\r\033[K" + text : text).getBytes(UTF_8));
      }
    } catch (IOException e) {
      failure = e;
    }
    showingProgress = false;
    if (flushesEagerly) {
      flush();
    }
  }

  public synchronized void flush() {
    try {
      if (failure == null) {
        stream.flush();
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  /// Whether nothing more can be written. Long listings stop then.
  public synchronized boolean isClosed() {
    flush();
    return failure != null;
  }

  /// Refuses to call a command done whose output was lost, unless its reader left, as `head` does.
  synchronized void requireWritten() {
    if (isClosed() && failure != null && !"Broken pipe".equals(failure.getMessage())) {
      throw Disk.failure("The command ran, but its output could not be written", failure);
    }
  }

  /// For text that must not pass for further lines of output.
  public static String oneLine(String text) {
    return inert(text).replace('\n', ' ').replace('\t', ' ');
  }

  private static String inert(String text) {
    var shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (reorders || (Character.isISOControl(c) && c != '\n' && c != '\t')) {
        shown.append(text.startsWith("\r\n", i) ? "" : "\\u" + HexFormat.of().toHexDigits(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }
}
