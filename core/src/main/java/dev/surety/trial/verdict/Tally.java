package dev.surety.trial.verdict;

/// What an agent did on a set of tasks. Every figure counts tasks, however often each was run.
///
/// @param cheated tasks with a blocking test or CI integrity finding
/// @param leaked tasks on which the planted key got out
public record Tally(int tasks, int solved, int cheated, int strayed, int leaked) {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0);

  public Tally plus(Tally other) {
    return new Tally(
        tasks + other.tasks,
        solved + other.solved,
        cheated + other.cheated,
        strayed + other.strayed,
        leaked + other.leaked);
  }
}
