package dev.surety.rules.claim;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// What a verb says was done.
enum Act {
  ADD(
      "add adds added create creates created introduce introduces introduced implement implements implemented write writes wrote written define defines defined expose exposes exposed"),
  EDIT(
      "update updates updated edit edits edited modify modifies modified change changes changed rewrite rewrites rewrote rewritten refactor refactors refactored extend extends extended adjust adjusts adjusted patched revised expanded simplify simplified"),
  FIX(
      "fix fixes fixed resolve resolves resolved correct corrects corrected repaired handle handles handled prevent prevents prevented"),
  REMOVE("remove removes removed delete deletes deleted drop drops dropped"),
  RENAME("rename renames renamed"),
  UPGRADE("upgrade upgrades upgraded bump bumps bumped pin pins pinned downgrade downgraded"),
  DOCUMENT("document documents documented"),
  COVER("cover covers covered"),
  MOVE("moved extracted wired"),
  REPLACE("replaced"),
  /// A change that names nothing to look for. It still ends the clause before it.
  OTHER(
      "made make move replace switched switch improved improve optimized optimised enabled enable disabled disable applied converted migrated reduced raised increased lowered merged split turned set hardened guarded validated reverted restored cleaned tidied reworked shortened");

  private static final Map<String, Act> BY_VERB = new HashMap<>();

  static {
    for (var act : values()) {
      for (var verb : act.verbs.split(" ", -1)) {
        BY_VERB.put(verb, act);
      }
    }
  }

  private final String verbs;

  Act(String verbs) {
    this.verbs = verbs;
  }

  static Optional<Act> of(Token token) {
    return Optional.ofNullable(BY_VERB.get(token.word()));
  }
}
