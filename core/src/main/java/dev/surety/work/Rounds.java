package dev.surety.work;

import dev.surety.base.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// The patrol's rounds, as work for the scheduler: one at the start, then one every ten minutes.
public final class Rounds implements Agenda {
  private static final Duration INTERVAL = Duration.ofMinutes(10);

  private final Site site;
  private final Crew crew;
  private volatile Instant last = Instant.EPOCH;

  public Rounds(Site site, Crew crew) {
    this.site = site;
    this.crew = crew;
  }

  @Override
  public List<Step> steps(Set<String> resting) {
    return Durations.apart(last, site.now(), INTERVAL)
        ? List.of(new Step("patrol", Optional.empty(), this::patrol))
        : List.of();
  }

  private void patrol() {
    last = site.now();

    new Bugs(site).sweep();
    var agents = crew.roles().canaries();
    site.patrol().enrol(agents);
    var _ =
        site.patrol()
            .round(site.spending().dayIsSpent().isEmpty() ? agents : List.of(), crew::runner);
  }
}
