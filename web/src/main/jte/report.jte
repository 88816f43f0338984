@import dev.surety.git.Commit
@import dev.surety.trial.Trial
@import dev.surety.trial.Trials
@param Trial trial
@param Trials trials
@template.layout(title = "Trial at " + Commit.abbreviate(trial.head()), body = @`
  @template.trial.page(trial = trial, trials = trials)
`)
