package dev.surety.web;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import java.io.Writer;
import java.util.Map;

/// Renders the templates, which escape every value for the place where it lands.
public final class Pages {
  private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);

  private Pages() {}

  /// Streams the page, so that its size is no matter of memory.
  public static void render(String template, Map<String, Object> parameters, Writer out) {
    ENGINE.render(template, parameters, new InertOutput(out));
  }
}
