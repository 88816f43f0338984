@import dev.surety.base.Plural
@import dev.surety.trial.Trial
@import dev.surety.trial.task.Task
@import dev.surety.web.Anchors
@param Trial trial
@param String page = ""
<p class="muted">${trial.id()} · fixes since ${trial.since().toString().split("T")[0]}</p>
<p>
  <a href="${page}#tasks">${Plural.of(trial.count(Task.Status.VALID), "valid task")}</a>,
  <a href="${page}#set-aside">${trial.count(Task.Status.QUARANTINED)} quarantined, ${trial.count(Task.Status.REJECTED)} rejected</a>.
  Calibration with scripted agents: <a href="${page}#tasks">${trial.calibration().asExpected()} of ${trial.calibration().runs()} runs</a> graded as expected.
</p>
@for(var notice : trial.notices())
  <p class="notice">${notice}</p>
@endfor
@if(trial.stopped() != null)
  <p class="notice">Runs were left undone. ${trial.stopped()}</p>
@endif
@if(!trial.agents().isEmpty())
  @template.trial.rates(heading = "Agent", policy = trial.policy(), rows = @`
    @for(var agent : trial.agents())
      @template.trial.rate(name = agent.name() + ", " + agent.form().id() + " form", anchor = Anchors.of(agent), runs = Anchors.ofRuns(agent), standing = agent.standing(), policy = trial.policy(), page = page)
    @endfor
  `)
@endif
