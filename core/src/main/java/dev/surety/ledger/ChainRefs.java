package dev.surety.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Secrets;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import dev.surety.process.Finished;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The chains on one remote. Each is a ref to a commit whose message is the chain's [Tip], and
/// whose files hold the records, a line each. Only fast-forwards are pushed, so clones cannot
/// conflict.
final class ChainRefs {
  static final String SHARED = "refs/surety/ledger/";
  static final String TRACKING = "refs/surety/remotes/";
  static final int RECORDS_PER_FILE = 256;

  /// `tip` is empty when the commit's message is not one.
  record Ref(String name, String chain, String commit, Optional<Tip> tip) {}

  private final Repository repository;
  private final String remote;
  private final String tracking;

  ChainRefs(Repository repository, String remote) {
    this.repository = repository;
    this.remote = remote;
    tracking = TRACKING + Sha256.of(remote).substring(0, 8) + "/";
  }

  /// The tips that were last seen on any remote.
  static List<Tip> witnessed(Repository repository) {
    return list(repository, TRACKING).stream().flatMap(ref -> ref.tip().stream()).toList();
  }

  static void forget(Repository repository, String chain) {
    list(repository, TRACKING).stream()
        .filter(ref -> ref.chain().equals(chain))
        .forEach(ref -> repository.git().run("update-ref", "-d", ref.name()));
  }

  static String fileName(long index) {
    return "%08d.jsonl".formatted(index);
  }

  List<Ref> fetch() {
    var fetching =
        talk(
            repository,
            "fetch",
            "--quiet",
            "--prune",
            "--no-prune-tags",
            "--no-tags",
            "--no-write-fetch-head",
            "--no-recurse-submodules",
            "--refmap=",
            "--",
            remote,
            "+" + SHARED + "*:" + tracking + "*");
    if (!fetching.succeeded()) {
      throw unreachable("fetch the ledger from " + remote, fetching);
    }
    return list(repository, tracking);
  }

  /// Commits what `chains` holds of the chain beyond the remote's copy, ready for [#push].
  void stage(Chains chains, Tip tip, Optional<Ref> parent) {
    long shared = parent.flatMap(Ref::tip).map(Tip::length).orElse(0L);
    var command = List.of("fast-import", "--quiet", "--force", "--done");
    try (var git = repository.git().program(command).start()) {
      var in = git.stdin();
      long now = repository.host().clock().instant().getEpochSecond();
      in.write(
          ("commit "
                  + tracking
                  + tip.chain()
                  + "\ncommitter Surety <surety@localhost> "
                  + now
                  + " +0000\n")
              .getBytes(UTF_8));
      writeData(in, tip.text());
      in.write(parent.map(ref -> "from " + ref.commit() + "\n").orElse("").getBytes(UTF_8));
      for (long file = shared / RECORDS_PER_FILE; file * RECORDS_PER_FILE < tip.length(); file++) {
        var lines = new StringBuilder();
        chains.select(
            "WHERE chain = ? AND seq > ? AND seq <= ? ORDER BY seq",
            record -> lines.append(record.json()).append('\n'),
            tip.chain(),
            file * RECORDS_PER_FILE,
            Math.min(tip.length(), (file + 1) * RECORDS_PER_FILE));
        in.write(("M 100644 inline " + fileName(file) + "\n").getBytes(UTF_8));
        writeData(in, lines.toString());
      }
      git.send("done\n".getBytes(UTF_8));
      var finished = git.await();
      if (!finished.succeeded()) {
        throw new IOException(finished.stderr().text());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Finished push(Collection<String> staged) {
    var refspecs = staged.stream().map(chain -> tracking + chain + ":" + SHARED + chain);
    return push(
        repository, Stream.concat(Stream.of("--", remote), refspecs).toArray(String[]::new));
  }

  List<Ref> tracked() {
    return list(repository, tracking);
  }

  static Finished push(Repository repository, String... arguments) {
    var options =
        Stream.of(
            "push",
            "--quiet",
            "--no-verify",
            "--no-follow-tags",
            "--no-signed",
            "--recurse-submodules=no");
    return talk(repository, Stream.concat(options, Stream.of(arguments)).toArray(String[]::new));
  }

  static Finished talk(Repository repository, String... arguments) {
    return repository.git().program(List.of(arguments)).withDeadline(Duration.ofMinutes(2)).run();
  }

  static UserError unreachable(String attempt, Finished finished) {
    var reason =
        finished.timedOut()
            ? "git did not finish in time"
            : finished.stderr().text().strip().lines().limit(2).collect(Collectors.joining(" "));
    return new UserError(
        "Could not " + attempt + ": " + Secrets.redact(reason),
        "Check the remote with `git remote -v`, and that you may fetch and push refs/surety/*.");
  }

  private static List<Ref> list(Repository repository, String prefix) {
    var refs = new ArrayList<Ref>();
    for (var line :
        repository
            .git()
            .run("for-each-ref", "--format=%(refname) %(objectname) %(subject)", prefix)
            .lines()
            .toList()) {
      var words = line.split(" ", 3);
      var chain = words[0].split("/", 5)[4];
      if (Tip.isChainName(chain)) {
        refs.add(new Ref(words[0], chain, words[1], Tip.parse(chain, words[2])));
      }
    }
    return refs;
  }

  private static void writeData(OutputStream stream, String text) throws IOException {
    var bytes = text.getBytes(UTF_8);
    stream.write(("data " + bytes.length + "\n").getBytes(UTF_8));
    stream.write(bytes);
    stream.write('\n');
  }
}
