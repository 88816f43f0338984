package dev.surety.rules.ci;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The targets of a Makefile and of the files that it includes.
final class Makefile {
  private static final Pattern VARIABLE =
      Pattern.compile("(?:export\\s+|override\\s+)?([\\w.]++)\\s*+(\\+|:{0,2}|\\?)=\\s*(.*)");
  private static final Pattern RULE =
      Pattern.compile("([^\\s:=#][^:=#]*+)::?([^;#]*+)(?:;(.*)|#.*)?");
  private static final Pattern INCLUDE = Pattern.compile("-?include\\s+(\\S+)");

  private record Line(String text, Spot spot) {}

  private record Target(List<String> needs, List<Line> recipe, Spot spot) {}

  private final Survey survey;
  private final Map<String, Target> targets = new LinkedHashMap<>();
  private final Set<String> files = new HashSet<>();
  private Route start;

  private Makefile(Survey survey, String path, Route route) {
    this.survey = survey;
    start = route.with(Map.of("MAKE", "make", "MAKEFLAGS", ""));
    parse(path);
  }

  /// Reads the targets whose names pass `wanted`, each as a job of its own.
  static void read(Survey survey, String path, Predicate<String> wanted) {
    var makefile = new Makefile(survey, path, Route.beside(path, ""));
    for (var name : makefile.targets.keySet()) {
      if (wanted.test(name)) {
        var route = Route.beside(path, name).with(makefile.start.variables());
        survey.job(route);
        makefile.make(name, route, new HashSet<>());
      }
    }
  }

  static boolean call(Survey survey, List<String> arguments, Spot spot, Route outer) {
    var route = outer;
    var names = List.of("GNUmakefile", "makefile", "Makefile");
    var goals = new ArrayList<String>();
    var overrides = new HashMap<String, String>();
    for (var words = arguments.iterator(); words.hasNext(); ) {
      var word = words.next();
      if (word.equals("-C") && words.hasNext()) {
        route = route.in(words.next());
      } else if (word.equals("-f") && words.hasNext()) {
        names = List.of(words.next());
      } else if (word.matches("(?s)\\w+=.*")) {
        overrides.put(word.split("=", 2)[0], word.split("=", 2)[1]);
      } else if (!word.matches("-.*|\\d+")) {
        goals.add(word);
      }
      route =
          route
              .ignoring(
                  word.matches("-[ks]*i[ks]*|--ignore-errors"),
                  "`make " + word + "` ignores errors",
                  spot)
              .skipping(
                  word.matches("-n|--dry-run|--just-print"),
                  "`make " + word + "` runs nothing",
                  spot);
    }
    var path = names.stream().map(route::resolve).filter(survey::has).findFirst();
    if (path.isEmpty()) {
      return false;
    }
    var makefile = new Makefile(survey, path.get(), route);
    if (goals.isEmpty()) {
      var first = makefile.targets.keySet().stream().filter(name -> !name.startsWith("."));
      goals.add(
          makefile.start.variables().getOrDefault(".DEFAULT_GOAL", first.findFirst().orElse("")));
    }
    var made = new HashSet<String>();
    goals.forEach(goal -> makefile.make(goal, makefile.start.with(overrides), made));
    return makefile.targets.keySet().containsAll(goals);
  }

  private void parse(String path) {
    if (!files.add(path)) {
      return;
    }
    var lines = survey.text(path).lines().toList();
    var current = List.<Target>of();
    for (int i = 0; i < lines.size() && survey.spend(); i++) {
      var spot = new Spot(path, i + 1);
      var joined = new StringBuilder(lines.get(i));
      while (lines.get(i).endsWith("\\") && i + 1 < lines.size()) {
        joined.setCharAt(joined.length() - 1, ' ');
        joined.append(lines.get(++i).strip());
      }
      var text = joined.toString();
      var variable = VARIABLE.matcher(text.strip());
      var rule = RULE.matcher(text);
      var include = INCLUDE.matcher(text.strip());
      if (text.startsWith("\t")) {
        current.forEach(target -> target.recipe().add(new Line(text.strip(), spot)));
      } else if (variable.matches()) {
        var earlier = variable.group(2).equals("+") ? "$(" + variable.group(1) + ") " : "";
        var value = start.expand(earlier + variable.group(3).replaceFirst("#.*", "")).strip();
        start = start.with(Map.of(variable.group(1), value));
      } else if (include.matches()) {
        parse(start.resolve(include.group(1)));
      } else if (rule.matches()) {
        current = rule(rule, spot);
      }
    }
  }

  private List<Target> rule(Matcher rule, Spot spot) {
    var defined = new ArrayList<Target>();
    for (var name : words(rule.group(1))) {
      var target =
          targets.computeIfAbsent(
              name, _ -> new Target(new ArrayList<>(), new ArrayList<>(), spot));
      target.needs().addAll(words(rule.group(2)));
      if (rule.group(3) != null) {
        target.recipe().add(new Line(rule.group(3).strip(), spot));
      }
      defined.add(target);
    }
    return defined;
  }

  private List<String> words(String text) {
    return Arrays.stream(start.expand(text).split("\\s+")).filter(word -> !word.isEmpty()).toList();
  }

  private void make(String name, Route outer, Set<String> made) {
    var target = targets.get(name);
    var entered =
        Optional.ofNullable(target)
            .flatMap(found -> outer.via(found.spot()).entering(outer.folder() + ":" + name));
    if (target == null || entered.isEmpty() || !made.add(name)) {
      return;
    }
    target.needs().forEach(need -> make(need, entered.get(), made));
    var ignore = targets.get(".IGNORE");
    boolean ignored = ignore != null && (ignore.needs().isEmpty() || ignore.needs().contains(name));
    var flags = entered.get().variables().getOrDefault("MAKEFLAGS", "");
    var route =
        entered
            .get()
            .ignoring(
                ignored, "`.IGNORE` covers it", ignore == null ? target.spot() : ignore.spot())
            .ignoring(
                flags.matches("(.* )?(-i|--ignore-errors)( .*)?"),
                "`MAKEFLAGS` ignores errors",
                target.spot());
    survey.named(name, () -> target.recipe().forEach(line -> run(line, route)));
  }

  private void run(Line line, Route route) {
    var text = route.expand(route.expand(line.text()));
    if (text.matches("@?\\$\\((info|warning|error|eval) .*")) {
      return;
    }
    var command = text.replaceFirst("^[-@+\\s]+", "");
    boolean dashed = text.substring(0, text.length() - command.length()).contains("-");
    Shell.run(
        survey,
        command.replace("$$", "$"),
        route.expand("$(SHELL) ") + route.variables().getOrDefault(".SHELLFLAGS", ""),
        line.spot(),
        route.ignoring(dashed, "a leading `-` makes make ignore its result", line.spot()));
  }
}
