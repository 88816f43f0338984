import dev.surety.trial.verdict.Policy;
import dev.surety.trial.verdict.Tally;
import dev.surety.trial.verdict.Verdict;
import dev.surety.config.Config;

/// Simulates `surety trial --early` on 54 tasks, through the product's own stopping rule.
///
/// Usage: `java -cp 'JARS/*' bench/EarlyStopping.java`, where `JARS` holds Surety's jars.
final class EarlyStopping {
  private static final int TASKS = 54;
  private static final int TRIALS = 5000;

  private EarlyStopping() {}

  static void main() {
    IO.println("bound          solves  hired   mean runs");
    for (boolean anytime : new boolean[] {true, false}) {
      for (double rate : new double[] {0.88, 0.75, 0.5}) {
        simulate(Policy.of(Config.DEFAULTS, anytime), rate);
      }
    }
    IO.println("Goals: 15 runs to hire at 88%; hired at most 2.5% of the time at 50%.");
  }

  private static void simulate(Policy policy, double rate) {
    var random = new java.util.Random(1);
    var needed = new java.util.HashMap<Tally, Integer>();
    long runs = 0;
    int hired = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      var tally = Tally.NONE;
      for (int more; (more = needed.computeIfAbsent(tally, at -> policy.surelyNeeded(at, TASKS - at.tasks()))) > 0; ) {
        int solved = (int) random.doubles(more).filter(draw -> draw < rate).count();
        tally = tally.plus(new Tally(more, solved, 0, 0, 0));
      }
      runs += tally.tasks();
      hired += policy.isSettled(tally.solved(), tally.tasks()) && policy.judge(tally, false).verdict() == Verdict.HIRE ? 1 : 0;
    }
    IO.println("%-14s %5.0f%% %5.1f%% %9.1f".formatted(policy.anytime() ? "anytime-valid" : "Wilson, peeked", 100 * rate, 100.0 * hired / TRIALS, (double) runs / TRIALS));
  }
}
