package dev.surety.git;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A commit. `time` is when it was committed, and `author` a name.
public record Commit(
    String id,
    String tree,
    List<String> parents,
    String author,
    String authorEmail,
    Instant time,
    String message) {

  public Commit {
    parents = List.copyOf(parents);
  }

  static Commit parse(String id, String object) {
    int end = object.indexOf("\n\n");
    var tree = "";
    var parents = new ArrayList<String>();
    var author = "<>";
    long seconds = 0;
    for (var line : (end < 0 ? object : object.substring(0, end)).split("\n", -1)) {
      var value = line.substring(line.indexOf(' ') + 1);
      if (line.startsWith("tree ")) {
        tree = value;
      } else if (line.startsWith("parent ")) {
        parents.add(value);
      } else if (line.startsWith("author ")
          && value.indexOf('<') < value.indexOf('>')
          && value.contains("<")) {
        author = value;
      } else if (line.startsWith("committer ")) {
        var stamp = value.substring(value.lastIndexOf('>') + 1).strip().split(" ", -1)[0];
        seconds = stamp.matches("\\d{1,12}") ? Long.parseLong(stamp) : 0;
      }
    }
    return new Commit(
        id,
        tree,
        parents,
        author.substring(0, author.indexOf('<')).strip(),
        author.substring(author.indexOf('<') + 1, author.indexOf('>')),
        Instant.ofEpochSecond(seconds),
        end < 0 ? "" : object.substring(end + 2).strip());
  }

  public static String abbreviate(String id) {
    return id.substring(0, Math.min(8, id.length()));
  }

  /// The id determines all the rest.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Commit commit && id.equals(commit.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  public String shortId() {
    return abbreviate(id);
  }

  public String subject() {
    return message.lines().findFirst().orElse("");
  }
}
