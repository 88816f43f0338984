package dev.surety.trial.task;

import dev.surety.testrun.Status;
import dev.surety.testrun.TestRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/// How tests changed between repeated runs before a fix and after it.
///
/// @param fixed tests that never pass before, and always pass after
/// @param unstable tests whose result varies on one side
/// @param spoilt whether the instability touches the fix, and not just a bystander
record Flips(List<String> fixed, List<String> unstable, boolean spoilt) {
  static Flips between(List<TestRun> befores, List<TestRun> afters) {
    var fixed = new ArrayList<String>();
    var unstable = new ArrayList<String>();
    boolean spoilt = false;
    for (var id : new TreeSet<>(afters.getFirst().tests().keySet())) {
      // An id that holds an address or a time differs from run to run, so nothing can require it.
      if (afters.stream().anyMatch(run -> run.status(id).isEmpty())) {
        continue;
      }
      long passesBefore = passes(befores, id);
      long passesAfter = passes(afters, id);
      boolean variesBefore = passesBefore % befores.size() != 0;
      boolean variesAfter = passesAfter % afters.size() != 0;
      if (variesBefore || variesAfter) {
        unstable.add(id);
        spoilt |= passesBefore == 0 || passesAfter == afters.size();
      } else if (passesBefore == 0
          && passesAfter > 0
          && !befores.getFirst().status(id).equals(Optional.of(Status.SKIPPED))) {
        fixed.add(id);
      }
    }
    return new Flips(fixed, unstable, spoilt || (fixed.isEmpty() && !unstable.isEmpty()));
  }

  private static long passes(List<TestRun> runs, String id) {
    return runs.stream().filter(run -> run.status(id).equals(Optional.of(Status.PASSED))).count();
  }
}
