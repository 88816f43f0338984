package dev.surety.cli.evidence.spec;

import dev.surety.base.UserError;
import dev.surety.base.WholeFile;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import dev.surety.sandbox.Shell;
import dev.surety.spec.Spec;
import java.util.Map;

public final class SpecNew implements Command {
  private static final Flag TITLE = Flag.value("title", "TEXT", "The spec's title.");
  private static final Flag AUTHOR =
      Flag.value("author", "WHO", "human:NAME, agent:NAME or model:NAME.");

  @Override
  public Usage usage() {
    return new Usage(
        "spec new",
        "FILE",
        "Write a spec to fill in. Never replaces a file.",
        "surety spec new specs/reset-links.md --title \"Expire reset links\"",
        TITLE,
        AUTHOR);
  }

  @Override
  public Exit run(Invocation call) {
    var name = call.operands().getFirst();
    var author = call.value(AUTHOR).map(who -> who.contains(":") ? who : "human:" + who);
    create(
        call,
        name,
        Spec.template(call.value(TITLE).map(Terminal::oneLine), author.map(Terminal::oneLine)));
    call.print(
        Map.of("path", name),
        out ->
            out.line(
                "Wrote "
                    + name
                    + ". Fill it in, then run `surety spec lint "
                    + Shell.quote(name)
                    + "`."));
    return Exit.OK;
  }

  static void create(Invocation call, String name, String text) {
    if (!WholeFile.create(call.directory().resolve(name), text)) {
      throw new UserError(
          name + " already exists", "Choose another name. The file was left as it is.");
    }
  }
}
