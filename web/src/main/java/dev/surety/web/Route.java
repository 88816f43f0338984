package dev.surety.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The address of a page. It is a plain file name, so that the server and the static site can use
/// the same relative links.
///
/// @param key which ticket, run or trial; empty for a page that exists once
public record Route(Page page, String key, Map<String, String> query) {
  /// The kinds of page. Those with a title are in the menu.
  public enum Page {
    INDEX("Overview"),
    BOARD("Board"),
    CHANGES("Changes"),
    TRIALS("Trials"),
    AGENTS("Agents"),
    LEDGER("Ledger"),
    TICKET(""),
    ATTEMPT(""),
    COMMIT(""),
    TRIAL(""),
    RUN(""),
    OMITTED("");

    private final String title;

    Page(String title) {
      this.title = title;
    }

    public static List<Page> menu() {
      return Stream.of(values()).filter(page -> !page.title.isEmpty()).toList();
    }

    public String title() {
      return title;
    }

    public Route route() {
      return of("");
    }

    public Route of(String key) {
      return new Route(this, key, Map.of());
    }

    /// The entry of the menu that this page belongs under.
    public Page section() {
      return switch (this) {
        case TICKET -> BOARD;
        case ATTEMPT, COMMIT -> CHANGES;
        case TRIAL -> TRIALS;
        case RUN -> AGENTS;
        default -> this;
      };
    }

    String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final String PAGE_NUMBER = "page";
  private static final Pattern FILE = Pattern.compile("([a-z]+)(?:-([a-z0-9._-]*))?\\.html");

  /// An empty value is the same as none.
  public Route {
    var given = new TreeMap<>(query);
    given.values().removeIf(String::isEmpty);
    query = Collections.unmodifiableMap(given);
  }

  /// Reads what [#file] and [#queryString] wrote. Anything else gives nothing.
  static Optional<Route> parse(String file, String queryString) {
    var name = FILE.matcher(file.isEmpty() ? "index.html" : file);
    if (!name.matches()) {
      return Optional.empty();
    }
    try {
      var key =
          URLDecoder.decode(Objects.requireNonNullElse(name.group(2), "").replace('_', '%'), UTF_8);
      var query = new HashMap<String, String>();
      for (var pair : queryString.split("&", -1)) {
        var sides = pair.split("=", 2);
        if (sides.length == 2) {
          query.put(URLDecoder.decode(sides[0], UTF_8), URLDecoder.decode(sides[1], UTF_8).strip());
        }
      }
      return Stream.of(Page.values())
          .filter(page -> page.id().equals(name.group(1)))
          .findFirst()
          .map(page -> new Route(page, key, query));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /// Capitals are escaped too, since some file systems do not tell them from small letters.
  String file() {
    var name = new StringBuilder(page.id()).append(key.isEmpty() ? "" : "-");
    for (byte b : key.getBytes(UTF_8)) {
      boolean plain = (b >= 'a' && b <= 'z') || (b >= '0' && b <= '9') || b == '.' || b == '-';
      name.append(plain ? Character.toString(b) : "_" + HexFormat.of().toHexDigits(b));
    }
    return name + ".html";
  }

  String queryString() {
    return query.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
        .collect(Collectors.joining("&"));
  }

  /// Empty when the query has no such value.
  public String value(String name) {
    return query.getOrDefault(name, "");
  }

  public Route with(String name, String value) {
    var changed = new HashMap<>(query);
    changed.put(name, value);
    return new Route(page, key, changed);
  }

  /// Which page of a long list, from 1.
  public int number() {
    return value(PAGE_NUMBER).matches("[1-9]\\d{0,4}") ? Integer.parseInt(value(PAGE_NUMBER)) : 1;
  }

  public Route number(int number) {
    return with(PAGE_NUMBER, number == 1 ? "" : Integer.toString(number));
  }

  /// How many items come before this page of a list.
  public int offset(int pageSize) {
    return (number() - 1) * pageSize;
  }
}
