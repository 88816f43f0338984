@import dev.surety.trial.Trial
@import dev.surety.trial.Trials
@param Trial trial
@param Trials trials
@template.trial.overview(trial = trial)
@for(var agent : trial.agents())
  @template.trial.performance(agent = agent, policy = trial.policy())
@endfor
@if(!trial.comparisons().isEmpty())
  @template.trial.comparisons(trial = trial)
@endif
@for(var agent : trial.agents())
  @template.trial.runs(trial = trial, trials = trials, agent = agent)
@endfor
@template.trial.tasks(trial = trial, trials = trials)
@template.trial.method(policy = trial.policy())
