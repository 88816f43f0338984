@import dev.surety.git.Commit
@import dev.surety.trial.Trial
@import dev.surety.trial.Trials
@import dev.surety.web.Visit
@param Visit visit
@param Trial view
@template.dashboard.frame(visit = visit, title = "Trial at " + Commit.abbreviate(view.head()), body = @`
  @template.trial.page(trial = view, trials = new Trials(visit.sources().store()), visit = visit)
`)
