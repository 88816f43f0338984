package dev.surety.gate.guard;

import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// curl, wget and HTTPie.
final class HttpClients {
  private static final String CURL_BODY =
      "-d --data --data-raw --data-binary --data-ascii --data-urlencode --json -F --form";
  private static final Pattern CONFIG_LINE =
      Pattern.compile("(?m)^[ \\t]*+(?:--)?+(url|request|data)[ \\t=:]++\"?+(.*?)\"?$");
  private static final String PINNING = "a field sha=";

  private HttpClients() {}

  static ApiCall read(Shell shell, Call call) {
    return switch (call.program()) {
      case "wget" -> wget(shell, call);
      case "http", "https", "xh", "xhs" -> httpie(call);
      default -> curl(shell, call);
    };
  }

  private static ApiCall curl(Shell shell, Call call) {
    var words = new ArrayList<>(call.arguments());
    for (var file : Arguments.of(call.arguments(), "-K --config").values("-K --config")) {
      CONFIG_LINE
          .matcher(shell.workplace().read(file.text(), call.input()))
          .results()
          .forEach(line ->
              words.addAll(
                  List.of(Word.literal("--" + line.group(1)), new Word(line.group(2), true))));
    }
    var arguments =
        Arguments.of(
            words,
            CURL_BODY
                + " -X --request --url -H --header -u --user -o --output -w --write-out -A --user-agent -e --referer -T --upload-file -x --proxy -m -b -c -D -K --config");
    var fields = new HashMap<String, Word>();
    for (var body : arguments.values(CURL_BODY)) {
      Fields.addBody(
          fields,
          body.text().startsWith("@")
              ? new Word(shell.workplace().read(body.text().substring(1), call.input()), true)
              : body);
    }
    var implied =
        arguments.has("-T --upload-file")
            ? "PUT"
            : arguments.values(CURL_BODY).isEmpty() || arguments.has("-G --get") ? "GET" : "POST";
    var urls =
        Stream.concat(arguments.operands().stream(), arguments.values("--url").stream()).toList();
    return new ApiCall(
        arguments.value("-X --request").map(Word::text).orElse(implied), urls, fields, PINNING);
  }

  private static ApiCall wget(Shell shell, Call call) {
    var arguments =
        Arguments.of(
            call.arguments(),
            "--method --header --post-data --body-data --post-file --body-file -O -o");
    var fields = new HashMap<String, Word>();
    arguments.values("--post-data --body-data").forEach(body -> Fields.addBody(fields, body));
    arguments
        .values("--post-file --body-file")
        .forEach(file ->
            Fields.addBody(
                fields, new Word(shell.workplace().read(file.text(), call.input()), true)));
    var implied = arguments.values("--post-data --post-file").isEmpty() ? "GET" : "POST";
    return new ApiCall(
        arguments.value("--method").map(Word::text).orElse(implied),
        arguments.operands(),
        fields,
        PINNING);
  }

  private static ApiCall httpie(Call call) {
    var arguments =
        Arguments.of(
            call.arguments(), "-a --auth -A --auth-type -o --output -p --print --raw --session");
    int url = arguments.operand(0).matches("[A-Za-z]+") ? 1 : 0;
    var fields = new HashMap<String, Word>();
    arguments.operandsFrom(url + 1).stream()
        .filter(item -> item.text().matches("(?s)\\w+:?=[^=].*"))
        .forEach(item -> Fields.addPair(fields, item));
    arguments
        .value("--raw")
        .or(() -> Optional.of(new Word(call.input(), true)).filter(body -> !body.text().isEmpty()))
        .ifPresent(body -> Fields.addBody(fields, body));
    var method = url == 1 ? arguments.operand(0) : fields.isEmpty() ? "GET" : "POST";
    return new ApiCall(
        method, arguments.operandsFrom(url).stream().limit(1).toList(), fields, PINNING);
  }
}
