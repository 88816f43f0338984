@import dev.surety.web.Assets
@param String title
@param gg.jte.Content body
@param gg.jte.Content header = null
@param boolean served = false
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${Assets.policy(served)}">
<title>${title} · Surety</title>
<style>$unsafe{Assets.STYLE}</style>
</head>
<body>
${header}
<main id="content">
<h1>${title}</h1>
${body}
</main>
@if(served)
<script>$unsafe{Assets.SCRIPT}</script>
@endif
</body>
</html>
