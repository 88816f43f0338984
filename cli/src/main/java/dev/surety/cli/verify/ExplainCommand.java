package dev.surety.cli.verify;

import dev.surety.base.Spelling;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Usage;
import dev.surety.rules.RulePage;
import java.util.List;

/// `surety explain`.
final class ExplainCommand implements Command {
  record Page(String rule, String family, String summary, String page) {
    static Page of(RulePage rule) {
      return new Page(rule.id(), rule.family().id(), RuleBook.summary(rule), rule.page());
    }
  }

  @Override
  public Usage usage() {
    return new Usage(
        "explain",
        "[RULE]",
        "Print a rule's page, or list the rules.",
        "surety explain silent-revert");
  }

  @Override
  public Exit run(Invocation call) {
    var name = call.operands().stream().findFirst().orElse("");
    var rule = RuleBook.find(name).map(Page::of);
    if (rule.isPresent()) {
      var page = rule.get();
      call.print(
          page,
          out ->
              out.write(Style.BOLD, page.rule())
                  .write(" (" + page.family() + ")\n\n" + page.page()));
      return Exit.OK;
    }
    var pages =
        RuleBook.rules().stream()
            .map(Page::of)
            .filter(page -> name.isEmpty() || page.family().equals(name))
            .toList();
    if (pages.isEmpty()) {
      throw new UserError(
          "There is no rule " + name,
          "Did you mean "
              + Spelling.nearest(name, RuleBook.ids())
              + "? `surety explain` lists them.");
    }
    call.print(
        pages,
        out ->
            out.table(
                pages.stream()
                    .map(page -> List.of(page.family(), page.rule(), page.summary()))
                    .toList()));
    return Exit.OK;
  }
}
