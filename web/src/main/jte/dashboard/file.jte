@import dev.surety.rules.Finding
@import dev.surety.web.view.FileDiff
@import java.util.List
@param FileDiff file
@param List<Finding> findings
<div class="file">
  <p><code>${file.path()}</code> <span class="muted small">${file.note()}</span></p>
  @for(var finding : file.above())
    @template.dashboard.pinned(finding = finding, number = findings.indexOf(finding))
  @endfor
  <table class="diff">
    <colgroup><col class="number"><col class="number"><col class="sign"><col></colgroup>
    <tbody>
    @for(var row : file.rows())
      @if(row.followsGap())<tr class="gap"><td colspan="4">⋯</td></tr>@endif
      <tr class="${row.sign() == '+' ? "added" : row.sign() == '-' ? "removed" : null}"><td class="number">${row.before() == 0 ? "" : "" + row.before()}</td><td class="number">${row.after() == 0 ? "" : "" + row.after()}</td><td>${"" + row.sign()}</td><td>${row.text()}</td></tr>
      @for(var finding : row.findings())
        <tr><td colspan="4">@template.dashboard.pinned(finding = finding, number = findings.indexOf(finding))</td></tr>
      @endfor
    @endfor
    </tbody>
  </table>
  @if(file.cut())<p class="muted">Further changed lines are not shown.</p>@endif
</div>
