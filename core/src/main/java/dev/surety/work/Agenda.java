package dev.surety.work;

import java.util.List;
import java.util.Set;

/// A source of work for the [Scheduler].
public interface Agenda {
  /// What could be done now, the most urgent first. `resting` are the tickets whose steps were
  /// held.
  List<Step> steps(Set<String> resting);
}
