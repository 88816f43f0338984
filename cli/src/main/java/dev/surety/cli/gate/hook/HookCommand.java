package dev.surety.cli.gate.hook;

import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.Session;
import dev.surety.cli.Usage;
import dev.surety.gate.guard.Ruling;
import java.util.Map;

/// `surety hook claude`, `codex`, `gemini` and `pre-push`.
record HookCommand(String name, String caller) implements Command {
  static final Flag OBSERVE =
      Flag.toggle("observe", "Record what would be refused, and block nothing.");

  @Override
  public Usage usage() {
    boolean isGit = name.equals(Hook.PRE_PUSH);
    return new Usage(
        "hook " + name,
        isGit ? "[REMOTE] [URL]" : "",
        "Answer a hook call from " + caller + ", read from standard input.",
        "surety hook " + name + (isGit ? " origin < refs.txt" : " < payload.json"),
        OBSERVE);
  }

  @Override
  public Exit run(Invocation call) {
    var session = new Session(call.host(), call.directory(), call.in(), call.out(), call.err());
    var hook = new Hook(session, name, call.has(OBSERVE), call::configOverride);
    var rulings = hook.rule();
    call.print(Map.of("allowed", Ruling.allAllow(rulings), "rulings", rulings), _ -> {});
    return hook.exit(rulings);
  }
}
