package dev.surety.cli.dashboard;

import dev.surety.cli.Invocation;
import dev.surety.cli.evidence.ledger.Base;
import dev.surety.web.Sources;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The base's settings and signers, read again when a branch or the settings have changed. Signers
/// remember the signatures they have checked, each of which costs a process.
final class CurrentAuthority implements Supplier<Sources.Authority> {
  private final Invocation call;
  private List<Object> state = List.of();
  private Sources.@Nullable Authority authority;

  CurrentAuthority(Invocation call) {
    this.call = call;
  }

  @Override
  public synchronized Sources.Authority get() {
    var repository = call.repository();
    var now =
        List.<Object>of(
            repository
                .git()
                .run(
                    "for-each-ref",
                    "--format=%(objectname)%(refname)%(symref)",
                    "refs/heads",
                    "refs/remotes"),
            repository.findCommit("HEAD"),
            call.configFile().toFile().lastModified());
    if (authority == null || !now.equals(state)) {
      var base = Base.of(call);
      authority = new Sources.Authority(base.config(), base.signers());
      state = now;
    }
    return authority;
  }
}
