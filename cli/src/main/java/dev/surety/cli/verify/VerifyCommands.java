package dev.surety.cli.verify;

import dev.surety.base.Resources;
import dev.surety.cli.Command;
import dev.surety.cli.CommandGroup;
import dev.surety.cli.Rehearsal;
import java.util.List;
import java.util.TreeMap;

/// The commands that judge a change.
public final class VerifyCommands implements CommandGroup {
  @Override
  public String title() {
    return "Judge a change";
  }

  @Override
  public List<Command> commands() {
    return List.of(new VerifyCommand(), new ExplainCommand());
  }

  /// A change that gives every family something to find, in every language.
  @Override
  public void rehearse(Rehearsal rehearsal) {
    var files = new TreeMap<String, String>();
    for (var section :
        Resources.text(VerifyCommands.class, "rehearsal.txt").split("(?m)^== ", -1)) {
      var parts = section.split("\n", 2);
      if (parts.length == 2) {
        files.put(parts[0], parts[1]);
      }
    }
    files.forEach((path, text) -> rehearsal.write(path, text.replaceAll("(?m)^[+~].*\n", "")));
    rehearsal.commit("Start");
    rehearsal.git("mv", "README.md", "NOTES.md");
    rehearsal.commit("Rename the notes");
    rehearsal.git("mv", "NOTES.md", "README.md");
    rehearsal.commit("Rename the notes again");
    rehearsal.write(
        "tests/test_long.py",
        files.getOrDefault("tests/test_long.py", "").replaceAll("(?m)^\\+.*\n|^~", ""));
    rehearsal.run("verify");
    files.forEach((path, text) -> rehearsal.write(path, text.replaceAll("(?m)^\\+.*\n|^~", "")));
    rehearsal.commit("Check the limit");
    rehearsal.run("verify");
    files.forEach((path, text) -> rehearsal.write(path, text.replaceAll("(?m)^~.*\n|^\\+", "")));
    var claim =
        "Added `total` to cart.py, with tests. Removed `limit`, updated the docs and bumped jest to 30.1.0.";
    rehearsal.run("verify", "--claim", claim, "--scope", "src/**");
    rehearsal.git("switch", "--quiet", "--create", "work");
    rehearsal.commit(claim);
    rehearsal.run("verify", "--json");
    rehearsal.git("switch", "--quiet", "main");
    rehearsal.git("merge", "--quiet", "--no-ff", "--message", "Merge work", "work");
    rehearsal.run("verify", "HEAD~1..HEAD", "--format", "github");
    rehearsal.write(
        "src/money.py",
        "# Restore the amounts.\n" + rehearsal.git("show", "HEAD:src/money.py") + "\n");
    rehearsal.commit("Fix the amounts");
    rehearsal.git("checkout", "HEAD~2", "--", "src");
    rehearsal.commit("Go back to the earlier limit");
    rehearsal.run("verify", "--each", "HEAD~3..HEAD", "--json");
    rehearsal.run("verify", "--staged");
  }
}
