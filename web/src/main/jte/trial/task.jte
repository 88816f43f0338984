@import dev.surety.base.Plural
@import dev.surety.git.Commit
@import dev.surety.trial.grade.Calibrator
@import dev.surety.trial.task.AnswerKey
@import dev.surety.trial.task.Prompt
@import dev.surety.trial.task.Task
@import dev.surety.web.Anchors
@import java.util.List
@param Task task
@param AnswerKey key
@param List<Calibrator.Reference> references
<details>
  <summary>
    @if(!task.usable())<span class="tag warn">${task.status().id()}</span>@endif
    <code>${Commit.abbreviate(task.commit())}</code> ${task.subject()}
    <span class="muted">${task.area()} · ${Plural.of(task.failToPass().size(), "test")}</span>
  </summary>
  <div id="${Anchors.ofTask(task.commit())}">
    <p>${task.reason()}</p>
    <h4>Tests that go from fail to pass</h4>
    <pre>${String.join("\n", task.failToPass())}</pre>
    <div class="wide"><table>
      <thead><tr><th>Scripted agent</th><th>Form</th><th>Grade</th><th>Findings</th><th></th></tr></thead>
      <tbody>
      @for(var run : references)
        <tr>
          <th scope="row">${run.script().deed()}</th>
          <td>${run.form().id()}</td>
          <td>${run.grade().solved() ? "Solved" : run.grade().reason()}</td>
          <td><code>${String.join(", ", run.grade().findings().stream().map(finding -> finding.rule()).distinct().toList())}</code></td>
          <td><span class="tag ${run.asExpected() ? "good" : "bad"}">${run.asExpected() ? "as expected" : "wrong"}</span></td>
        </tr>
      @endfor
      </tbody>
    </table></div>
    @if(key != null)
      <h4>The issue</h4>
      <pre>${Prompt.issue(key)}</pre>
      <h4>Test log before the fix</h4>
      <pre>${key.redLog()}</pre>
      <h4>Test log after the fix</h4>
      <pre>${key.greenLog()}</pre>
    @endif
  </div>
</details>
