@param String text
<%-- Some remedies are one command, and others are sentences that name several. --%>
@if(text.startsWith("surety ") && !text.contains("; ") && !text.contains(" ("))
  @for(var line : text.split(", then (?=surety )"))
    @template.dashboard.command(line = line)
  @endfor
@else
  <p class="muted">${text}</p>
@endif
