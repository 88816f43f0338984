package dev.surety.gate.guard.install;

import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/// A marked block at the top of git's `pre-push` script. The script keeps its name and place, on
/// which hook managers rely, and still gets the list of refs.
public record GitHook(Path file) implements Installation {
  private static final String SHEBANG = "#!/bin/sh\n";

  public static GitHook of(Repository repository) {
    // The last value is the one with which Surety switches hooks off for its own calls.
    var paths =
        repository
            .git()
            .run("config", "--type=path", "--get-all", "core.hooksPath")
            .lines()
            .toList();
    var folder =
        paths.size() > 1
            ? repository.root().resolve(paths.get(paths.size() - 2))
            : repository.commonDirectory().resolve("hooks");
    return new GitHook(folder.resolve("pre-push"));
  }

  @Override
  public boolean install(String command) {
    var before = read();
    var theirs = before.isEmpty() ? SHEBANG : withoutBlock(before);
    var firstLine = theirs.startsWith("#!") ? theirs.substring(0, theirs.indexOf('\n') + 1) : "";
    boolean isShell =
        !theirs.startsWith("#!") || firstLine.matches("#!.*[/ ](ba|da|z|k)?sh( .*)?\n");
    if (Files.isSymbolicLink(file)
        || (Files.exists(file) && (!isShell || !Files.isExecutable(file)))) {
      throw new UserError(
          file + " is a link, is switched off, or is not a shell script",
          "Have it run `" + command + "` with git's arguments and input, and fail if that fails.");
    }
    var after = firstLine + block(command) + theirs.substring(firstLine.length());
    return save(before, after);
  }

  @Override
  public boolean uninstall() {
    var before = read();
    var after = withoutBlock(before);
    return !after.equals(before) && save(before, after.equals(SHEBANG) ? "" : after);
  }

  @Override
  public Optional<String> installed() {
    return Pattern.compile("surety_refs\" \\| (.*) \"\\$@\" \\|\\| exit")
        .matcher(read())
        .results()
        .map(found -> found.group(1))
        .findFirst();
  }

  private static String block(String command) {
    return """
    # >>> surety
    surety_refs=$(cat)
    printf '%%s\\n' "$surety_refs" | %s "$@" || exit
    [ -z "$surety_refs" ] || exec <<SURETY_REFS
    $surety_refs
    SURETY_REFS
    # <<< surety
    """
        .formatted(command);
  }

  private static String withoutBlock(String script) {
    return script.replaceFirst("(?ms)^# >>> surety\n.*?^# <<< surety\n", "");
  }

  private String read() {
    return Files.exists(file) ? TextInput.read(file, 8) : "";
  }

  private boolean save(String before, String after) {
    if (!after.equals(before)) {
      UserFiles.replace(file, after, "rwxr-xr-x");
    }
    return !after.equals(before);
  }
}
