package dev.surety.testkit.forge;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.node.ObjectNode;

/// A pull or merge request on a stand-in. Its head is whatever its branch holds on the server.
public final class HostedRequest {
  private final StandIn forge;
  private final int number;
  private final String branch;
  private final String base;
  private final ObjectNode overrides = StandIn.JSON.createObjectNode();
  private final List<ObjectNode> comments = new CopyOnWriteArrayList<>();
  private final Instant opened = Instant.now();
  private volatile String author = "author";
  private volatile String description;
  private volatile String mergeCommit = "";

  HostedRequest(StandIn forge, int number, String branch, String base, String description) {
    this.forge = forge;
    this.number = number;
    this.branch = branch;
    this.base = base;
    this.description = description;
  }

  public int number() {
    return number;
  }

  /// The number, as a command line takes it.
  public String id() {
    return Integer.toString(number);
  }

  public String branch() {
    return branch;
  }

  public String base() {
    return base;
  }

  public String head() {
    return forge.tip(branch);
  }

  public Instant opened() {
    return opened;
  }

  public String author() {
    return author;
  }

  /// Says which account opened it, in place of `author`.
  public HostedRequest by(String account) {
    author = account;
    return this;
  }

  public String description() {
    return description;
  }

  public void describe(String text) {
    description = text;
  }

  /// Fields that replace those the forge would report for this request.
  public ObjectNode overrides() {
    return overrides;
  }

  public List<ObjectNode> comments() {
    return comments;
  }

  public boolean isMerged() {
    return !mergeCommit.isEmpty();
  }

  public String mergeCommit() {
    return mergeCommit;
  }

  /// Sends the local branch's new commits, and moves the request's ref as a forge does.
  public void push() {
    forge.clone.git("push", "--quiet", "--force", "origin", branch);
    forge.git("update-ref", forge.headRef(number), head());
  }

  /// Makes a real merge commit on the server.
  public void merge() {
    var tree = forge.git("merge-tree", "--write-tree", base, head());
    var commit =
        forge.git(
            "commit-tree", tree, "-p", forge.tip(base), "-p", head(), "-m", "Merge " + branch);
    forge.git("update-ref", "refs/heads/" + base, commit);
    mergeCommit = commit;
  }
}
