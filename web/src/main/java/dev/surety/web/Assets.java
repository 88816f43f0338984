package dev.surety.web;

import dev.surety.base.Resources;
import dev.surety.base.Sha256;
import java.util.Base64;
import java.util.HexFormat;

/// The one style sheet and the one script, and the policy that lets a page use these two alone.
/// Both are written into each page, so that a page is whole as a single file.
public final class Assets {
  public static final String STYLE = Resources.text(Assets.class, "style.css");
  public static final String SCRIPT = Resources.text(Assets.class, "live.js");

  private static final String STILL =
      "default-src 'none'; base-uri 'none'; form-action 'self'; style-src " + hash(STYLE);
  private static final String LIVE = STILL + "; connect-src 'self'; script-src " + hash(SCRIPT);

  private Assets() {}

  /// The content security policy. Only a served page runs the script.
  public static String policy(boolean served) {
    return served ? LIVE : STILL;
  }

  /// A browser hashes the text after it has normalised the line ends.
  private static String hash(String source) {
    var digest = HexFormat.of().parseHex(Sha256.of(source.replace("\r\n", "\n")));
    return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
  }
}
