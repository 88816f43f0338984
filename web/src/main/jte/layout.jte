@param String title
@param gg.jte.Content body
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} · Surety</title>
@template.style()
</head>
<body>
<main>
<h1>${title}</h1>
${body}
</main>
</body>
</html>
