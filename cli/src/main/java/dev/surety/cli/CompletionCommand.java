package dev.surety.cli;

import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/// `surety completion`. The scripts hold the whole table of commands, so a Tab starts no JVM.
final class CompletionCommand implements Command {
  private static final String BASH =
      """
      _surety() {
        local typed='' word words skip=false current=${COMP_WORDS[COMP_CWORD]}
        for word in "${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do
          if $skip; then skip=false; continue; fi
          case $word in
            -C | --directory | --config) skip=true ;;
            -*) ;;
            *) typed="$typed$word " ;;
          esac
        done
        case $typed in
      CASES  esac
        COMPREPLY=($(compgen -W "$words" -- "$current"))
      }
      complete -o default -F _surety surety
      """;

  @Override
  public Usage usage() {
    return new Usage(
        "completion",
        "bash | zsh | fish",
        "Print a shell's completion script.",
        "source <(surety completion bash)");
  }

  @Override
  public Exit run(Invocation call) {
    var script =
        switch (call.operands().getFirst()) {
          case "bash" -> bash();
          case "zsh" -> "autoload -U +X bashcompinit && bashcompinit\n" + bash();
          case "fish" -> fish();
          default -> throw call.misuse("The shell must be bash, zsh or fish");
        };
    call.print(Map.of("script", script), out -> out.write(script));
    return Exit.OK;
  }

  /// What may follow each run of command words, longest run first.
  private static SortedMap<String, Set<String>> table() {
    var table = new TreeMap<String, Set<String>>(Comparator.reverseOrder());
    for (var command : Commands.all()) {
      var usage = command.usage();
      var typed = "";
      for (var word : usage.words()) {
        table.computeIfAbsent(typed, _ -> new TreeSet<>()).add(word);
        typed += word + " ";
      }
      var flags = table.computeIfAbsent(typed, _ -> new TreeSet<>());
      Stream.concat(usage.flags().stream(), Flag.GLOBAL.stream())
          .forEach(flag -> flags.add("--" + flag.name()));
    }
    return table;
  }

  private static String bash() {
    var cases = new StringBuilder();
    table()
        .forEach((typed, next) ->
            cases.append("    '%s'*) words='%s' ;;\n".formatted(typed, String.join(" ", next))));
    return BASH.replace("CASES", cases);
  }

  private static String fish() {
    var script =
        new StringBuilder(
            "function __surety_words\n  switch (string join ' ' -- (commandline -opc | string match -v -- '-*') '')\n");
    table()
        .forEach((typed, next) ->
            script.append(
                "    case '*surety %s*'\n      printf '%%s\\n' %s\n"
                    .formatted(typed, String.join(" ", next))));
    return script + "  end\nend\ncomplete -c surety -a '(__surety_words)'\n";
  }
}
