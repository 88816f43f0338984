@import dev.surety.web.Marks
@import dev.surety.web.Words
@param String name
<span class="tag ${Marks.tone(name)}">${Words.of(name)}</span>
