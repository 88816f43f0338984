package dev.surety.cli;

import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/// `surety completion`. The scripts hold the whole table of commands, so a Tab starts no JVM.
final class CompletionCommand implements Command {
  /// For bash and zsh. Given the words so far, it prints what may come next, or nothing for a file.
  private static final String CHOICES =
      """
      _surety_choices() {
        local typed='' skip=false current=$1 word
        shift
        for word; do
          if $skip; then [ "$word" = = ] || skip=false; continue; fi
          case $word in
            -C | --directory | --config) skip=true ;;
            -*) ;;
            *) typed="$typed$word " ;;
          esac
        done
        $skip || case $typed/$current in
      CASES  esac
      }
      """;

  private static final String BASH =
      """
      _surety() {
        local current=${COMP_WORDS[COMP_CWORD]}
        COMPREPLY=($(compgen -W "$(_surety_choices "$current" "${COMP_WORDS[@]:1:COMP_CWORD-1}")" -- "$current"))
      }
      complete -o default -F _surety surety
      """;

  private static final String ZSH =
      """
      _surety() {
        compadd -- $(_surety_choices "$PREFIX" "${(@)words[2,CURRENT-1]}") || _files
      }
      (($+functions[compdef])) || { autoload -Uz compinit && compinit -i; }
      compdef _surety surety
      """;

  private static final String FISH =
      """
      function __surety_choices
        set -l words (commandline -opc)
        set -e words[1]
        set -l typed ''
        set -l skip false
        for word in $words
          if $skip
            set skip false
          else if contains -- $word -C --directory --config
            set skip true
          else if not string match -q -- '-*' $word
            set typed "$typed$word "
          end
        end
        $skip; and return 1
        set -l current (commandline -ct)
        switch "$typed/$current"
      CASES    case '*'
            return 1
        end
      end
      complete -c surety -n '__surety_choices >/dev/null' -f -a '(__surety_choices)'
      """;

  @Override
  public Usage usage() {
    return new Usage(
        "completion",
        "bash | zsh | fish",
        "Print a shell's completion script. In fish, pipe it to `source`.",
        "source <(surety completion bash)");
  }

  @Override
  public Exit run(Invocation call) {
    var script =
        switch (call.operands().getFirst()) {
          case "bash" -> choices() + BASH;
          case "zsh" -> choices() + ZSH;
          case "fish" ->
              FISH.replace(
                  "CASES",
                  cases("    case '%s*'\n      string split ' ' -- '%s'\n      return 0\n", "*"));
          default -> throw call.misuse("The shell must be bash, zsh or fish");
        };
    call.print(Map.of("script", script), out -> out.write(script));
    return Exit.OK;
  }

  private static String choices() {
    return CHOICES.replace("CASES", cases("    '%s'*) echo '%s' ;;\n", "'*'"));
  }

  /// A line for each pattern of the words so far, a slash and the word being typed. Options come
  /// first, and longer commands before shorter ones.
  private static String cases(String line, String wildcard) {
    var options = new TreeMap<String, Set<String>>(Comparator.reverseOrder());
    var words = new TreeMap<String, Set<String>>();
    Flag.GLOBAL.forEach(flag -> add(options, "", "--" + flag.name()));
    for (var command : Commands.all()) {
      var usage = command.usage();
      var typed = "";
      for (var word : usage.words()) {
        add(words, typed, word);
        typed += word + " ";
      }
      for (var flag : Stream.concat(usage.flags().stream(), Flag.GLOBAL.stream()).toList()) {
        add(options, typed, "--" + flag.name());
      }
      if (usage.operands().matches("\\[?[a-z]+( ?\\| ?[a-z]+)+\\S*")) {
        for (var choice : usage.operands().replaceAll("[^a-z|]", "").split("\\|", -1)) {
          add(words, typed, choice);
        }
      }
    }
    var cases = new StringBuilder();
    options.forEach((typed, next) ->
        cases.append(line.formatted(typed + wildcard + "/-", String.join(" ", next))));
    words.forEach(
        (typed, next) -> cases.append(line.formatted(typed + "/", String.join(" ", next))));
    return cases.toString();
  }

  private static void add(Map<String, Set<String>> table, String typed, String next) {
    table.computeIfAbsent(typed, _ -> new TreeSet<>()).add(next);
  }
}
