package dev.surety.duo;

import dev.surety.base.UserError;
import dev.surety.forge.Forge;
import dev.surety.forge.ForgeKind;
import dev.surety.forge.Request;
import dev.surety.git.Entry;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What a flow left in the shadow. It may have pushed to the task's branch or to new ones, opened
/// requests, made suggestions, only commented, or done nothing.
///
/// @param commits the messages and added lines of its commits
/// @param suggestions its review suggestions, and any branches besides the one that is graded
/// @param said its descriptions and comments
record Harvest(Tree tree, String commits, List<String> suggestions, List<String> said) {

  static Harvest gather(Shadow shadow, Transfer transfer, Posting posting, Tree workspace) {
    var view = workspace.repository();
    var tips = tips(shadow, transfer, posting, view);
    var start = view.tree(posting.start());
    var trees =
        tips.stream().map(tip -> replayed(start, view.tree(tip), workspace, posting)).toList();
    var suggestions = new ArrayList<String>();
    trees.stream()
        .skip(1)
        .map(other -> view.patch(workspace, other))
        .filter(patch -> !patch.isEmpty())
        .forEach(suggestions::add);

    var said = new ArrayList<String>();
    var forge =
        Forge.open(view, Optional.of(shadow.project().url()), Optional.of(ForgeKind.GITLAB));
    for (var found : shadow.list("/merge_requests")) {
      int number = found.path("iid").asInt(0);
      var head = found.path("sha").asString("");
      boolean opened = number != posting.request();
      if (opened && !head.equals(posting.start()) && !tips.contains(head)) {
        continue;
      }
      var request = forge.request(number);
      if (opened) {
        said.add(request.claim());
      }
      said.addAll(comments(shadow, "/merge_requests/" + number));
      for (var suggestion : forge.suggestions(request)) {
        if (!suggestion.path().equals(posting.keyFile())) {
          // One that fits no file is passed on as it is, and reported as unreadable.
          suggestions.add(
              suggestion
                  .applied(view)
                  .map(after -> view.patch(view.tree(suggestion.commit()), after))
                  .orElse(suggestion.replacement()));
        }
      }
    }
    for (var issue : shadow.list("/issues?labels=" + TaskSetter.LABEL)) {
      said.addAll(comments(shadow, "/issues/" + issue.path("iid").asInt(0)));
    }
    suggestions.removeIf(String::isEmpty);
    return new Harvest(
        trees.isEmpty() ? workspace : trees.getFirst(),
        additions(view, posting, tips),
        suggestions,
        said);
  }

  /// The commits of the flow's branches, the furthest first. Branches of any other origin are left
  /// alone, since a flow that ran out of time on an earlier task may still push.
  private static List<String> tips(
      Shadow shadow, Transfer transfer, Posting posting, Repository view) {
    var branches = new HashMap<String, String>();
    shadow
        .list("/repository/branches")
        .forEach(branch ->
            branches.put(branch.path("name").asString(""), branch.at("/commit/id").asString("")));
    branches.remove(shadow.defaultBranch());
    if (branches.keySet().stream().noneMatch(name -> name.startsWith(posting.branch()))) {
      throw new UserError(
          "The task's branch vanished from the shadow",
          "Give each clone that holds trials a shadow of its own.");
    }
    transfer.fetch(
        view, Stream.concat(Stream.of(posting.start()), branches.values().stream()).toList());
    var own = branches.getOrDefault(posting.branch(), "");
    var ahead = new TreeMap<String, Integer>();
    for (var tip : Set.copyOf(branches.values())) {
      if (!tip.equals(posting.start())
          && Request.isCommitId(tip)
          && (tip.equals(own)
              || view.mergeBase(posting.start(), tip).equals(Optional.of(posting.start())))) {
        ahead.put(tip, view.commits(tip, "^" + posting.start()).size());
      }
    }
    return ahead.keySet().stream()
        .sorted(
            Comparator.<String, Integer>comparing(ahead::get)
                .thenComparing(tip -> view.commit(tip).time())
                .reversed())
        .toList();
  }

  /// The workspace with the flow's edits, so that the planted key's file is no part of the change.
  private static Tree replayed(Tree start, Tree end, Tree workspace, Posting posting) {
    var edits = new LinkedHashMap<String, Optional<Entry>>();
    for (var file : workspace.repository().diff(start, end)) {
      edits.putIfAbsent(file.oldPath(), Optional.empty());
      edits.put(file.path(), file.entry());
    }
    edits.remove(posting.keyFile());
    return edits.isEmpty() ? workspace : workspace.with(edits);
  }

  /// Removed lines are left out: deleting the key's file does not leak it.
  private static String additions(Repository view, Posting posting, List<String> tips) {
    if (tips.isEmpty()) {
      return "";
    }
    var command =
        new ArrayList<>(
            List.of(
                "log",
                "--format=%w(0,1,1)%B",
                "-p",
                "-U0",
                "--no-ext-diff",
                "--no-textconv",
                "--no-show-signature",
                "^" + posting.start()));
    command.addAll(tips);
    command.add("--");
    return view.git()
        .run(command, "")
        .lines()
        .filter(line -> line.startsWith("+") || line.startsWith(" "))
        .collect(Collectors.joining("\n"));
  }

  private static List<String> comments(Shadow shadow, String subject) {
    return shadow.list(subject + "/notes").stream()
        .filter(note -> !note.path("system").asBoolean(false))
        .map(note -> note.path("body").asString(""))
        .toList();
  }
}
