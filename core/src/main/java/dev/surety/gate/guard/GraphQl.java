package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Word;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// The mutations that merge or move a branch.
final class GraphQl {
  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final Pattern MERGES =
      Pattern.compile(
          "\\b(mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|mergeRequestAccept)\\s*\\(");
  private static final Pattern WRITES =
      Pattern.compile("\\b(mergeBranch|createCommitOnBranch|updateRefs?|commitCreate)\\s*\\(");
  private static final Pattern BRANCH =
      Pattern.compile(
          "\\b(?:base|branch|branchName|name)\\s*:\\s*(?:\\\\?\"([^\"\\\\]*)|\\$(\\w+))");

  private GraphQl() {}

  static List<Act> acts(String query, Map<String, Word> variables) {
    var outline = query.replaceAll("(?s)\\\\.|" + STRING + "|#[^\\n]*", " ");
    if (!outline.contains("mutation")) {
      return List.of();
    }
    var merge = MERGES.matcher(outline);
    if (merge.find()) {
      return List.of(
          Merges.unverifiable(
              "merges with the mutation "
                  + merge.group(1)
                  + ", whose request the gate cannot look up"));
    }
    if (!WRITES.matcher(outline).find()) {
      return List.of();
    }
    var acts =
        BRANCH
            .matcher(query)
            .results()
            .map(found ->
                found.group(1) != null
                    ? found.group(1)
                    : variables.getOrDefault(found.group(2), Word.literal(Word.UNKNOWN)).text())
            .<Act>map(branch -> new Act.Write(branch.replaceFirst("^refs/heads/", "")))
            .toList();
    return acts.isEmpty() ? List.of(new Act.Write(Word.UNKNOWN)) : acts;
  }
}
