@import dev.surety.trial.verdict.Policy
@import dev.surety.web.Marks
@param String heading
@param Policy policy
@param gg.jte.Content rows
<div class="wide"><table class="rates">
  <thead><tr>
    <th>${heading}</th><th>Solved</th>
    <th class="plot"><svg aria-hidden="true"><text x="0" y="14">0%</text><text x="${Marks.across(policy.bar())}" y="14">hire line ${Policy.percent(policy.bar())}</text><text x="100%" y="14">100%</text></svg></th>
    <th>95% interval</th><th>Verdict</th><th>To settle</th>
  </tr></thead>
  <tbody>${rows}</tbody>
</table></div>
