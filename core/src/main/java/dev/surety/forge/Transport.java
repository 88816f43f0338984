package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.git.Git;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;

/// Git's own calls to a forge. One that falls silent is given up.
public final class Transport {
  private final Git git;

  public Transport(Host host, Git git) {
    long seconds = Math.max(1, Http.patience(host).toSeconds());
    this.git = git.withOptions("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=" + seconds);
  }

  /// Brings in the objects of these refs or commits. No ref is written, not even `FETCH_HEAD`.
  public void fetch(String remote, Collection<String> wanted) {
    var command =
        Stream.of(
            "fetch",
            "--quiet",
            "--no-tags",
            "--no-prune",
            "--no-write-fetch-head",
            "--no-recurse-submodules",
            "--refmap=",
            "--",
            remote);
    git.run(Stream.concat(command, wanted.stream()).toList(), "");
  }

  public void push(String remote, String commit, String branch) {
    git.run(
        "push",
        "--quiet",
        "--no-follow-tags",
        "--no-signed",
        "--recurse-submodules=no",
        "--",
        remote,
        commit + ":refs/heads/" + branch);
  }

  Optional<String> tip(String remote, String branch) {
    var ref = "refs/heads/" + branch;
    return git.run("ls-remote", "--", remote, ref)
        .lines()
        .filter(row -> row.endsWith("\t" + ref))
        .map(row -> row.substring(0, row.indexOf('\t')))
        .findFirst();
  }
}
