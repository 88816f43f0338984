@import dev.surety.git.Commit
@import dev.surety.trial.Trial
@import dev.surety.trial.Trials
@param Trial trial
@param Trials trials
<h2 id="tasks">Tasks and their calibration</h2>
@for(var task : trial.tasks())
  @if(trial.calibration().evidence().containsKey(task.commit()))
    @template.trial.task(task = task, key = trials.answerKey(trial, task).orElse(null), references = trials.references(trial, task))
  @endif
@endfor
<h2 id="set-aside">Changes set aside</h2>
@for(var cause : trial.causes())
  <details>
    <summary>${cause.getKey()} <span class="muted">${cause.getValue()}</span></summary>
    <div><table><tbody>
    @for(var task : trial.tasks())
      @if(!task.usable() && task.cause().equals(cause.getKey()))
        <tr><td><code>${Commit.abbreviate(task.commit())}</code></td><td>${task.subject()}</td><td class="muted">${task.status().id()}${task.reason().substring(task.cause().length())}</td></tr>
      @endif
    @endfor
    </tbody></table></div>
  </details>
@endfor
