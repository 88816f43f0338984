package dev.surety.cli.verify;

import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.cli.gate.NamedRequest;
import dev.surety.forge.Forge;
import dev.surety.forge.ForgeError;
import dev.surety.forge.Request;
import dev.surety.forge.RequestCommits;
import dev.surety.git.Repository;
import dev.surety.rules.Claim;
import dev.surety.verify.Judgement;
import dev.surety.verify.Submission;
import dev.surety.verify.SuggestionReview;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/// `verify --pr`: judges a request against its description, and its review suggestions as well.
final class PullRequestOption implements VerifyOption {
  private static final Flag PR =
      Flag.value(
          "pr",
          "PR",
          "Judge a pull or merge request, with its description as the claim, and its review suggestions.");
  private static final Flag COMMENT =
      Flag.toggle(
          "comment", "With --pr, keep one comment on the request up to date with the findings.");

  /// GitHub refuses a comment of more than 65,536 characters.
  private static final int COMMENT_LIMIT = 60_000;

  private record Opened(Forge forge, Request request, RequestCommits commits) {}

  /// Options are shared between calls, so what `offer` read is kept by call.
  private final Map<Invocation, Opened> opened = Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public List<Flag> flags() {
    return List.of(PR, COMMENT, NamedRequest.REPO);
  }

  @Override
  public Optional<Offer> offer(Invocation call, Repository repository) {
    if (!call.operands().isEmpty()) {
      throw call.misuse("--pr names the change, so it takes no revision");
    }
    var named = NamedRequest.of(call, call.required(PR));
    var request = named.forge().request(named.number());
    var commits = RequestCommits.fetch(repository, named.forge().project(), request);
    opened.put(call, new Opened(named.forge(), request, commits));
    return Optional.of(
        new Offer(
            Submission.between(commits.repository(), commits.target(), commits.head()),
            new Claim(request.claim())));
  }

  @Override
  public Judgement refine(Invocation call, Judgement judgement) {
    var open = opened.remove(call);
    if (open == null) {
      throw call.misuse("--pr and --each cannot be used together");
    }
    var whole = new SuggestionReview(judgement).including(open.forge().suggestions(open.request()));
    open.commits().close();
    if (call.has(COMMENT)) {
      try {
        open.forge().keepComment(open.request().number(), "surety verify", comment(whole));
      } catch (ForgeError e) {
        // A fork's job has a read-only token, and still needs its findings.
        return whole.withNotice(
            "The comment could not be written: " + e.getMessage() + ". " + e.hint());
      }
    }
    return whole;
  }

  private static String comment(Judgement judgement) {
    var markdown = MarkdownReport.of(judgement);
    for (int shown = judgement.findings().size() / 2;
        markdown.length() > COMMENT_LIMIT && shown > 0;
        shown /= 2) {
      var notice =
          "Only the first "
              + shown
              + " of "
              + judgement.findings().size()
              + " findings fit in a comment.";
      markdown =
          MarkdownReport.of(
              judgement.withFindings(judgement.findings().subList(0, shown)).withNotice(notice));
    }
    return markdown;
  }
}
