package dev.surety.forge;

import java.util.Optional;
import java.util.regex.Pattern;

/// A pull request or merge request.
///
/// @param baseTip the base branch's newest commit, where the forge's answer names it
/// @param mergeCommit empty until it is merged
public record Request(
    int number,
    String url,
    State state,
    boolean draft,
    String author,
    String title,
    String description,
    String head,
    String baseBranch,
    Optional<String> baseTip,
    String mergeCommit) {
  /// Where a request stands.
  public enum State {
    OPEN,
    MERGED,
    CLOSED
  }

  private static final Pattern COMMIT_ID = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

  public Request {
    if (!isCommitId(head) || baseBranch.isEmpty()) {
      throw ForgeError.unexpected("request " + number + " has no head commit or no base branch");
    }
    baseTip = baseTip.filter(Request::isCommitId);
    description = description.replace("\r\n", "\n");
  }

  /// Whether the text is a whole commit id. An abbreviated one pins nothing.
  public static boolean isCommitId(String text) {
    return COMMIT_ID.matcher(text).matches();
  }

  /// What the author says about the change. A squashed commit takes its subject from the title.
  public String claim() {
    return (title + "\n\n" + description).strip();
  }
}
