@import dev.surety.rules.Finding
@import dev.surety.trial.Wording
@param Finding finding
<p><span class="tag ${finding.blocks() ? "bad" : "muted"}">${finding.severity().id()}</span> <code>${finding.rule()} ${Wording.place(finding)}</code> ${finding.message()}</p>
@if(!finding.evidence().isEmpty())
  @template.diff(text = finding.evidence())
@endif
