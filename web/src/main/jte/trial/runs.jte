@import dev.surety.trial.Performance
@import dev.surety.trial.Trial
@import dev.surety.trial.Trials
@import dev.surety.web.Anchors
@import dev.surety.web.Visit
@param Trial trial
@param Trials trials
@param Performance agent
@param Visit visit
<h2 id="${Anchors.ofRuns(agent)}">Runs of ${agent.name()}, ${agent.form().id()} form</h2>
@for(var area : agent.areas())
  <h3 id="${Anchors.of(agent, area.name())}">${area.name()} <span class="muted">${area.standing().solved()}/${area.standing().tasks()}</span></h3>
  @for(var run : agent.runs())
    @if(run.area().equals(area.name()))
      @template.trial.run(agent = agent, run = run, task = trial.task(run.commit()), evidence = trials.evidence(run).orElse(null), visit = visit)
    @endif
  @endfor
@endfor
