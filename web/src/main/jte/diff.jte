@import dev.surety.web.Marks
@param String text
<pre>${text.isEmpty() ? "No change." : ""}@for(var line : text.lines().toList())<span class="${Marks.diffLine(line)}">${line + "\n"}</span>@endfor</pre>
