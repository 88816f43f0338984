package dev.surety.access;

import dev.surety.config.AccessSettings;
import dev.surety.config.Config;
import dev.surety.verify.Submission;
import java.util.List;
import java.util.Locale;

/// Which agents stand behind forge accounts and commit addresses.
public record Accounts(Config config) {
  /// Usually one agent or none. Agents that share an account are all held to what it does.
  public List<String> agentsBehind(String account) {
    return config.names("agents").stream().filter(agent -> belongsTo(agent, account)).toList();
  }

  /// The agents that have an account.
  public List<String> agents() {
    return config.names("agents").stream().filter(agent -> !of(agent).isEmpty()).toList();
  }

  public boolean belongsTo(String agent, String account) {
    return of(agent).contains(folded(account));
  }

  /// Whether the agent's commits can be told in other people's requests.
  public boolean hasAddress(String agent) {
    return of(agent).stream().anyMatch(account -> account.contains("@"));
  }

  /// The agent's part in a request: all of it if it opened it, and otherwise each of its commits.
  public List<Submission> partOf(String agent, String opener, Submission request) {
    if (belongsTo(agent, opener)) {
      return List.of(request);
    }
    return request.commits().stream()
        .filter(commit -> commit.parents().size() == 1 && belongsTo(agent, commit.authorEmail()))
        .map(commit -> Submission.of(request.after().repository(), commit))
        .toList();
  }

  private List<String> of(String agent) {
    return config.get(AccessSettings.ACCOUNTS, agent).stream()
        .map(Accounts::folded)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /// GitHub calls one app `name[bot]`, `name` or `app/name`, depending on who asks.
  private static String folded(String account) {
    return account.strip().toLowerCase(Locale.ROOT).replaceAll("^(@|app/)|\\[bot]$", "");
  }
}
