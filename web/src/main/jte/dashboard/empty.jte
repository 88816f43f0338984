@param String text
@param String command
<div class="empty"><p>${text}</p>@template.dashboard.command(line = command)</div>
