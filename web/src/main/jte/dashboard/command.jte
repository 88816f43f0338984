@param String line
<p class="command"><code>${line}</code></p>
