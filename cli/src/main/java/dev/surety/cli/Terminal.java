package dev.surety.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.List;

/// An output stream. Text written here cannot steer the terminal, whoever wrote it.
public final class Terminal {
  private final PrintStream stream;
  private final boolean interactive;
  private final boolean coloured;
  private boolean showingProgress;
  private boolean flushesEagerly;

  public Terminal(OutputStream stream, boolean interactive, boolean coloured) {
    this.stream = new PrintStream(new BufferedOutputStream(stream, 64 << 10), false, UTF_8);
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
    if (showingProgress) {
      stream.print("\r\033[K");
      showingProgress = false;
    }
    var bytes = text.getBytes(UTF_8);
    stream.write(bytes, 0, bytes.length);
    if (flushesEagerly) {
      flush();
    }
  }

  public synchronized void flush() {
    stream.flush();
  }

  /// Whether the reader has gone, as `head` does. Long listings stop then.
  public synchronized boolean isClosed() {
    return stream.checkError();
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
