@import dev.surety.rules.Finding
@param Finding finding
@param int number
<div id="finding-${number}" class="pinned${finding.blocks() ? " blocks" : ""}">
  <p>@template.dashboard.state(name = finding.severity().id()) <strong>${finding.rule()}</strong>${finding.declared() ? " (declared)" : ""}: ${finding.message()}</p>
  <p class="muted">${finding.remedy()}</p>
</div>
