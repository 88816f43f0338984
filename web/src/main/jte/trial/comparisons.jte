@import dev.surety.git.Commit
@import dev.surety.trial.Trial
@import dev.surety.web.Anchors
@param Trial trial
<h2>On the same tasks</h2>
<div class="wide"><table>
  <thead><tr><th>Pair</th><th>Form</th><th>Tasks</th><th>Only the first solved</th><th>Only the second solved</th><th>Sign test</th></tr></thead>
  <tbody>
  @for(var pair : trial.comparisons())
    <tr>
      <th scope="row">${pair.first()} / ${pair.second()}</th>
      <td>${pair.form().id()}</td>
      <td><a href="#tasks">${pair.tasks()}</a></td>
      <td>${pair.onlyFirst().size()}@for(var commit : pair.onlyFirst()) · <a href="#${Anchors.ofRun(pair.first(), pair.form(), commit, 1)}"><code>${Commit.abbreviate(commit)}</code></a>@endfor</td>
      <td>${pair.onlySecond().size()}@for(var commit : pair.onlySecond()) · <a href="#${Anchors.ofRun(pair.second(), pair.form(), commit, 1)}"><code>${Commit.abbreviate(commit)}</code></a>@endfor</td>
      <td>${pair.conclusion()}</td>
    </tr>
  @endfor
  </tbody>
</table></div>
