package dev.surety.cli.verify;

import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.test.TestCommands;
import dev.surety.sandbox.Sandbox;
import dev.surety.testrun.TestRunner;
import dev.surety.testrun.Trust;
import dev.surety.verify.Judgement;
import dev.surety.verify.execution.Execution;
import java.util.List;

/// `--run`: settles the findings by running the tests.
final class RunOption implements VerifyOption {
  private static final Flag RUN =
      Flag.toggle("run", "Also run the base's tests on the new code, and the new tests on both");

  @Override
  public List<Flag> flags() {
    return List.of(RUN, TestCommands.UNSANDBOXED);
  }

  @Override
  public Judgement refine(Invocation call, Judgement judgement) {
    if (!call.has(RUN)) {
      throw call.misuse("--unsandboxed applies only with --run");
    }
    var sandbox = Sandbox.require(call.host(), call.has(TestCommands.UNSANDBOXED));
    var change = judgement.change();
    var runner =
        new TestRunner(
            call.host(),
            call.store(),
            change.config(),
            sandbox,
            Trust.changeTo(() -> List.of(change.before())));
    call.err().progress("Running the tests");
    return Execution.of(runner, judgement).judgement();
  }
}
