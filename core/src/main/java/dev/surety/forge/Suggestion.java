package dev.surety.forge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.git.Entry;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A review comment that proposes replacing the lines `from` to `to` of a file at `commit`.
/// `comment` is its whole text.
public record Suggestion(
    String author,
    String url,
    String commit,
    String path,
    int from,
    int to,
    String replacement,
    String comment) {
  /// What the reviewer says about the suggestion, without the suggested code.
  public String claim() {
    return comment.replaceAll("(?s)(```|~~~).*(```|~~~)", "\n\n").strip();
  }

  /// The files as they would be, unless the suggestion no longer fits. Pass a view from
  /// [Repository#writingObjectsTo].
  public Optional<Tree> applied(Repository view) {
    var tree =
        Request.isCommitId(commit)
            ? view.findCommit(commit).map(view::tree)
            : Optional.<Tree>empty();
    var entry = tree.flatMap(found -> found.entry(path));
    // Read as bytes, so that the file's own line ends stay and only the suggested lines differ.
    var bytes =
        entry.filter(Entry::isBlob).flatMap(file -> view.bytes(file.id(), Repository.TEXT_LIMIT));
    if (bytes.isEmpty()) {
      return Optional.empty();
    }
    var text = new String(bytes.get(), UTF_8);
    var lines = new ArrayList<>(List.of(text.split("(?<=\n)(?!\\z)", -1)));
    if (from < 1 || to < from || to > lines.size()) {
      return Optional.empty();
    }
    var ending = text.contains("\r\n") ? "\r\n" : "\n";
    lines.subList(from - 1, to).clear();
    lines.addAll(from - 1, replacement.lines().map(line -> line + ending).toList());
    var edited = new Entry(entry.orElseThrow().mode(), view.write(String.join("", lines)).id());
    return tree.map(found -> found.with(Map.of(path, Optional.of(edited))));
  }
}
