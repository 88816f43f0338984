@import dev.surety.trial.Trial
@import dev.surety.trial.Trials
@import dev.surety.web.Visit
@param Trial trial
@param Trials trials
@param Visit visit = null
@template.trial.overview(trial = trial)
@for(var agent : trial.agents())
  @template.trial.performance(agent = agent, policy = trial.policy())
@endfor
@if(!trial.comparisons().isEmpty())
  @template.trial.comparisons(trial = trial)
@endif
@for(var agent : trial.agents())
  @template.trial.runs(trial = trial, trials = trials, agent = agent, visit = visit)
@endfor
@template.trial.tasks(trial = trial, trials = trials)
@template.trial.method(policy = trial.policy())
