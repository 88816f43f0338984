package dev.surety.base;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A credential that starts with a fixed prefix.
///
/// @param rest the pattern for what follows. Its group, if it has one, is the secret; otherwise the
///   prefix belongs to the secret too. Each is bounded, which keeps a search linear.
record SecretFormat(String kind, String prefix, String rest, boolean distinctive) {
  private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();
  private static final SecretFormat[][] BY_FIRST_CHARACTER = new SecretFormat[128][0];

  static {
    block("AWS access key", "AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}(?![A-Za-z0-9+])");
    block(
        "AWS secret key",
        "secret_access_key SECRET_ACCESS_KEY SecretAccessKey secretAccessKey aws_secret_key"
            + " AWS_SECRET_KEY",
        "[\\s\"'\\\\:=>,\\]]{1,12}+([A-Za-z0-9/+]{40})(?![A-Za-z0-9/+])");
    block("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", "[A-Za-z0-9]{36,255}+");
    block("GitHub token", "github_pat_", "\\w{60,255}+");
    block(
        "GitLab token",
        "glpat- gldt- glrt- glptt- glcbt- gloas- glagent-",
        "[\\w-]{20,300}+(?:\\.[0-9a-z]{2}\\.[0-9a-z]{9})?");
    block("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", "\\d[\\w-]{18,255}+");
    block("Slack webhook", "hooks.slack.com/services/", "(T\\w{6,14}/B\\w{6,14}/\\w{20,40}+)");
    block("Stripe key", "sk_live_ rk_live_ whsec_", "[A-Za-z0-9]{20,255}+");
    block("Anthropic key", "sk-ant-", "[\\w-]{20,255}+");
    block("OpenAI key", "sk-proj- sk-svcacct- sk-admin-", "[\\w-]{20,255}+");
    block("API key", "sk- sk-or-v1- gsk_ xai-", "[A-Za-z0-9]{32,255}+");
    block("Google API key", "AIza", "[\\w-]{35}(?![\\w-])");
    block("Google OAuth secret", "GOCSPX- ya29.", "[\\w.-]{28,2048}+");
    block("npm token", "npm_", "[A-Za-z0-9]{36}(?!\\w)");
    block("PyPI token", "pypi-AgE", "[\\w-]{50,1024}+");
    block("RubyGems key", "rubygems_", "[0-9a-f]{48}");
    block("Hugging Face token", "hf_", "[A-Za-z0-9]{34,40}+(?!\\w)");
    block("Docker token", "dckr_pat_ dckr_oat_", "[\\w-]{27,64}+");
    block("SendGrid key", "SG.", "[\\w-]{22}\\.[\\w-]{43}");
    block("DigitalOcean token", "dop_v1_ doo_v1_ dor_v1_", "[0-9a-f]{64}");
    block("Shopify token", "shpat_ shpss_ shpca_ shppa_", "[0-9a-fA-F]{32}");
    block("Vault token", "hvs. hvb.", "[\\w-]{90,300}+");
    block("age key", "AGE-SECRET-KEY-1", "[0-9A-Z]{58}");
    block("Azure key", "AccountKey= SharedAccessKey=", "([A-Za-z0-9+/]{43,86}+={1,2})");
    block(
        Secrets.URL_PASSWORD,
        "://",
        "[^\\s/:\"'<>\\[\\\\]{0,128}+:(?!\\d{1,5}[?#,;)]|[$#]?\\{|%[sv]@|%\\(|\\$[A-Z_]+@)"
            + "([^\\s/\"<>\\\\]{1,512})@");
    add("Stripe test key", "sk_test_ rk_test_", "[A-Za-z0-9]{20,255}+", false);
    add(
        "JSON web token",
        "eyJ",
        "(?<![_-]eyJ)[\\w-]{8,4096}+\\.eyJ[\\w-]{8,16384}+\\.[\\w-]{16,2048}+",
        false);
    add(
        "authorization header",
        "Authorization authorization AUTHORIZATION",
        "[\"'\\\\:= ]{1,8}+(?i:bearer|basic|token) ([\\w.~+/=-]{16,8192}+)",
        false);
  }

  static Secrets.@Nullable Match matchAt(String text, int at) {
    char first = text.charAt(at);
    if (first >= BY_FIRST_CHARACTER.length
        || BY_FIRST_CHARACTER[first].length == 0
        || (first != ':' && !startsWord(text, at))) {
      return null;
    }
    for (var format : BY_FIRST_CHARACTER[first]) {
      var match = text.startsWith(format.prefix, at) ? format.complete(text, at) : null;
      if (match != null) {
        return match;
      }
    }
    return null;
  }

  static boolean isAlphanumeric(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }

  private Secrets.@Nullable Match complete(String text, int at) {
    var matcher = PATTERNS.computeIfAbsent(rest, Pattern::compile).matcher(text);
    if (!matcher
        .region(at + prefix.length(), text.length())
        .useTransparentBounds(true)
        .lookingAt()) {
      return null;
    }
    if (matcher.groupCount() == 0) {
      return new Secrets.Match(kind, at, matcher.end(), distinctive);
    }
    // A token that serves as a password or a bearer is reported as the token it is.
    var inner = matchAt(text, matcher.start(1));
    return inner != null && inner.start() == matcher.start(1) && inner.end() >= matcher.end(1)
        ? inner
        : new Secrets.Match(kind, matcher.start(1), matcher.end(1), distinctive);
  }

  /// An escape such as `\n`, `%3D` or a terminal's colour code ends a word, as a space does.
  private static boolean startsWord(String text, int at) {
    return at == 0
        || !isAlphanumeric(text.charAt(at - 1))
        || (at > 1 && text.charAt(at - 2) == '\\')
        || (at > 2 && text.charAt(at - 3) == '%')
        || (at > 2 && text.charAt(at - 1) == 'm' && Character.isDigit(text.charAt(at - 2)));
  }

  private static void block(String kind, String prefixes, String rest) {
    add(kind, prefixes, rest, true);
  }

  private static void add(String kind, String prefixes, String rest, boolean distinctive) {
    for (var prefix : prefixes.split(" ", -1)) {
      var known = BY_FIRST_CHARACTER[prefix.charAt(0)];
      var formats = Arrays.copyOf(known, known.length + 1);
      formats[known.length] = new SecretFormat(kind, prefix, rest, distinctive);
      BY_FIRST_CHARACTER[prefix.charAt(0)] = formats;
    }
  }
}
