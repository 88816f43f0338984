package dev.surety.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.git.Entry;
import dev.surety.git.Repository;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// One chain as a remote has it.
final class RemoteChain {
  private static final int FILE_LIMIT = 128 << 20;

  private final Repository repository;
  private final ChainRefs.Ref ref;

  RemoteChain(Repository repository, ChainRefs.Ref ref) {
    this.repository = repository;
    this.ref = ref;
  }

  /// Verifies the chain and hands over each good record. Starts at the last file of `known`, a
  /// commit that was verified before, if the files up to there are the same. `promised` are tips
  /// that the chain must agree with, if it reaches them.
  Optional<Break> walk(
      String known, Chains local, List<Tip> promised, Consumer<LedgerRecord> action) {
    var files = files(ref.commit());
    var knownFiles = files(known);
    long file = 0;
    while (knownFiles.containsKey(ChainRefs.fileName(file + 1))
        && Objects.equals(
            files.get(ChainRefs.fileName(file)), knownFiles.get(ChainRefs.fileName(file)))) {
      file++;
    }
    var start =
        local.tipAt(ref.chain(), file * ChainRefs.RECORDS_PER_FILE).orElse(Tip.empty(ref.chain()));
    long length = ref.tip().map(Tip::length).orElse(0L);
    var tips =
        Stream.concat(ref.tip().stream(), promised.stream().filter(tip -> tip.length() <= length))
            .toList();
    var walk = new ChainWalk(start, tips);
    for (file = start.length() / ChainRefs.RECORDS_PER_FILE;
        files.containsKey(ChainRefs.fileName(file)) && !walk.isBroken();
        file++) {
      var records = read(Objects.requireNonNull(files.get(ChainRefs.fileName(file))));
      for (var record : records) {
        if (record.isEmpty()) {
          walk.fail("was edited");
        } else if (record.get().seq() > length) {
          walk.fail("lies past the chain's recorded end");
        } else {
          walk.step(
              record.get(),
              seq ->
                  records.stream().flatMap(Optional::stream).anyMatch(other -> other.seq() == seq));
        }
        if (walk.isBroken()) {
          break;
        }
        action.accept(record.orElseThrow());
      }
    }
    return walk.finish().map(found -> new Break(found.chain(), found.seq(), found.problem(), true));
  }

  private Map<String, Entry> files(String commit) {
    return repository
        .findCommit(commit)
        .map(found -> repository.tree(found).list(""))
        .orElse(Map.of());
  }

  private List<Optional<LedgerRecord>> read(Entry file) {
    return repository
        .bytes(file.id(), FILE_LIMIT)
        .map(bytes -> new String(bytes, UTF_8).lines().map(LedgerRecord::parse).toList())
        .orElse(List.of(Optional.empty()));
  }
}
