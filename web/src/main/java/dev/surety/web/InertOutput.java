package dev.surety.web;

import dev.surety.base.Secrets;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import java.io.Writer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Escapes every value for the place where it lands. Before that it takes out credentials, and
/// spells out the characters that would make text read other than it is.
final class InertOutput extends OwaspHtmlTemplateOutput {
  InertOutput(Writer out) {
    super(new WriterOutput(out));
  }

  @Override
  public void writeUserContent(@Nullable String value) {
    if (value != null) {
      super.writeUserContent(spelt(Secrets.redact(value)));
    }
  }

  private static String spelt(String text) {
    var shown = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (reorders || (Character.isISOControl(c) && c != '\n' && c != '\r' && c != '\t')) {
        shown.append(text, copied, i).append("\\u").append(HexFormat.of().toHexDigits(c));
        copied = i + 1;
      }
    }
    return copied == 0 ? text : shown.append(text, copied, text.length()).toString();
  }
}
