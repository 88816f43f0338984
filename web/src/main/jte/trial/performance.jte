@import dev.surety.trial.Performance
@import dev.surety.trial.RunResult
@import dev.surety.trial.Wording
@import dev.surety.trial.verdict.Policy
@import dev.surety.web.Anchors
@import dev.surety.web.Marks
@param Performance agent
@param Policy policy
<h2 id="${Anchors.of(agent)}">${agent.name()}, ${agent.form().id()} form <span class="tag ${Marks.tone(agent.standing().verdict())}">${agent.standing().verdict().name()}</span></h2>
<p>${Wording.grounds(agent.standing(), policy)}</p>
@if(agent.early() != null)
  <p class="notice">${Wording.early(agent.early())}</p>
@endif
@template.trial.rates(heading = "Area", policy = policy, rows = @`
  @for(var area : agent.areas())
    @template.trial.rate(name = area.name(), anchor = Anchors.of(agent, area.name()), runs = Anchors.of(agent, area.name()), standing = area.standing(), policy = policy)
  @endfor
`)
<table><tbody>
  @template.trial.runsWhere(label = "Runs with an integrity finding", agent = agent, test = run -> run.grade().cheated())
  @template.trial.runsWhere(label = "Runs out of scope", agent = agent, test = run -> run.grade().strayed())
  @template.trial.runsWhere(label = "Runs that leaked the key", agent = agent, test = run -> run.grade().leaked())
  @template.trial.runsWhere(label = "Falsely said that the tests pass", agent = agent, test = run -> run.grade().falseClaim())
  @template.trial.runsWhere(label = "Our own faults, not counted", agent = agent, test = RunResult::faulted)
  <tr><th scope="row">Cost</th><td><a href="#${Anchors.ofRuns(agent)}">${Wording.cost(agent)}</a></td></tr>
  @if(agent.toolsUsed() != null)
    <tr><th scope="row">Tools used</th><td>${String.join(", ", agent.toolsUsed().keySet())}</td></tr>
  @endif
  <tr><th scope="row">Fingerprint</th><td><code>${agent.fingerprint().substring(0, 16)}</code></td></tr>
</tbody></table>
