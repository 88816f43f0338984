@import dev.surety.base.Plural
@import dev.surety.trial.verdict.Policy
@import dev.surety.trial.verdict.Standing
@import dev.surety.web.Marks
@param String name
@param String anchor
@param String runs
@param Standing standing
@param Policy policy
@param String page = ""
<tr>
  <th scope="row"><a href="${page}#${anchor}">${name}</a></th>
  <td><a href="${page}#${runs}">${standing.solved()}/${standing.tasks()}</a></td>
  <td class="plot"><a href="${page}#${runs}" tabindex="-1"><svg class="${Marks.tone(standing.verdict())}" role="img" aria-label="${standing.interval().describe()}">
    <line class="axis" x1="0" x2="100%" y1="10" y2="10"></line>
    <line class="bar" x1="${Marks.across(policy.bar())}" x2="${Marks.across(policy.bar())}" y1="-6" y2="26"></line>
    @if(standing.tasks() > 0)
      <line class="span" x1="${Marks.across(standing.low())}" x2="${Marks.across(standing.high())}" y1="10" y2="10"></line>
      <circle class="point" cx="${Marks.across((double) standing.solved() / standing.tasks())}" cy="10" r="5"></circle>
    @endif
  </svg></a></td>
  <td><a href="${page}#${runs}">${standing.interval().describe()}</a></td>
  <td><a class="tag ${Marks.tone(standing.verdict())}" href="${page}#${anchor}" title="${standing.rule()}">${standing.verdict().name()}</a></td>
  <td class="muted">${standing.tasksToSettle() == null ? "" : "+" + Plural.of(standing.tasksToSettle(), "task")}</td>
</tr>
