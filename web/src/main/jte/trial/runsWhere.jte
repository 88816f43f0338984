@import dev.surety.git.Commit
@import dev.surety.trial.Performance
@import dev.surety.trial.RunResult
@import dev.surety.web.Anchors
@import java.util.function.Predicate
@param String label
@param Performance agent
@param Predicate<RunResult> test
!{var runs = agent.runs().stream().filter(test).toList();}
<tr>
  <th scope="row">${label}</th>
  <td>
    <a href="#${runs.isEmpty() ? Anchors.ofRuns(agent) : Anchors.of(agent, runs.getFirst())}">${runs.size()}</a>
    @for(var run : runs)
      · <a href="#${Anchors.of(agent, run)}"><code>${Commit.abbreviate(run.commit())}</code></a>
    @endfor
  </td>
</tr>
