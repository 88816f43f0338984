package dev.surety.testrun.python;

import dev.surety.base.Host;
import dev.surety.base.Resources;
import dev.surety.sandbox.Sandbox;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Python and pip. Set-up makes a virtual environment on top of the installed packages, and the
/// tree's sources come before both.
public final class Python extends Ecosystem {
  private static final Pattern MISSING_MODULE = Pattern.compile("No module named '?(\\w+)");
  private static final Pattern MISSING_PLUGIN =
      Pattern.compile(
          "unrecognized arguments: |Unknown config option|Missing required plugins|fixture '\\w+' not found");
  private static final Pattern INSTALLS_PROJECT =
      Pattern.compile("(?<!-e|--editable) ['\"]?\\.(\\[|['\"\\s]|$)");
  private static final Pattern SOURCE_FOLDER =
      Pattern.compile(
          "(?:where|from|package[-_]dir|python-source|\"\")\\s*[=:][\\s\\[{='\":]*([\\w/-]+)");

  private final Sandbox sandbox;
  private final Map<Path, Optional<Interpreter>> described = new ConcurrentHashMap<>();

  public Python(Host host, Sandbox sandbox) {
    super(
        host,
        "python3",
        "\\b(python|pip|pytest|tox|uv|poetry)[\\d.]*\\b",
        "pyproject.toml",
        "setup.py",
        "setup.cfg",
        "requirements.txt",
        "manage.py",
        "pytest.ini",
        "tox.ini");
    this.sandbox = sandbox;
  }

  @Override
  public String identity(Project project) {
    return interpreter(project)
            .map(python ->
                Ecosystem.fingerprint(List.of(python.executable()))
                    + Ecosystem.fingerprint(python.sites()))
            .orElse("")
        + Ecosystem.fingerprint(usersPath(project));
  }

  @Override
  public boolean missesPackages(Project project, String output) {
    var missing =
        MISSING_MODULE.matcher(output).results().map(found -> found.group(1)).distinct().toList();
    if (missing.contains("pytest")) {
      return true;
    }
    var roots = sourceRoots(project);
    boolean foreign =
        missing.stream()
            .anyMatch(name ->
                roots.stream().noneMatch(root -> project.has(root + name, root + name + ".py")));
    if (!foreign
        && !MISSING_PLUGIN.matcher(output).find()
        && !output.contains("PackageNotFoundError")) {
      return false;
    }
    var requirements = new Requirements(project);
    return !requirements.arguments().isEmpty()
        || requirements.areKnownOnlyToTheBuild()
        || (requirements.isInstallable() && output.contains("PackageNotFoundError"));
  }

  @Override
  public boolean copiesSources(Project project, String command) {
    return command.contains("pip") && INSTALLS_PROJECT.matcher(command).find();
  }

  @Override
  public List<String> inheritedFolders() {
    return List.of("venv/lib");
  }

  @Override
  public String setupCommand(Project project, Setup setup, Reach reach) {
    var requirements = new Requirements(project);
    var constraints = Shell.quote(setup.files().resolve("constraints.txt"));
    var install = "pip install --quiet --retries 1 -c " + constraints;
    var command =
        "echo %s >%s && %s pytest %s"
            .formatted(
                Shell.quote(requirements.constraints()),
                constraints,
                install,
                Shell.line(requirements.arguments()));
    if (requirements.areKnownOnlyToTheBuild()) {
      return command + " && " + install + " -e '.[test,tests,testing]'";
    }
    // Only for the project's metadata and entry points, which most tests do without.
    return requirements.isInstallable()
        ? command + " && { " + install + " --no-deps -e . || true; }"
        : command;
  }

  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    provision.lendSettings(
        ".config/pip",
        ".config/pip/pip.conf",
        ".pip/pip.conf",
        "Library/Application Support/pip",
        ".config/uv");
    provision.lendVariables("(PIP|UV|POETRY)_.*");
    provision.set("PIP_CACHE_DIR", setup.downloads().resolve("pip"));
    provision.set("UV_CACHE_DIR", setup.downloads().resolve("uv"));
    provision.set("PIP_USER", "0");
    provision.set("SETUPTOOLS_SCM_PRETEND_VERSION", "999");
    interpreter(project)
        .ifPresent(python -> {
          python.prefixes().forEach(provision::read);
          var arguments = new ArrayList<>(List.of(python.executable(), environment(setup)));
          arguments.addAll(python.sites());
          var script = Resources.text(Python.class, "venv.sh");
          provision.runFirst(
              "bash -c " + Shell.quote(script) + " venv " + Shell.line(arguments) + " || exit");
          activate(setup, provision);
        });
  }

  @Override
  public void equipRun(Job job, Provision provision) {
    var project = job.project();
    interpreter(project)
        .ifPresent(python -> {
          python.prefixes().forEach(provision::read);
          hideInstalledCopy(project, python, provision);
          if (!host.find("python3").equals(Optional.of(python.executable()))) {
            provision.putOnPath(Objects.requireNonNull(python.executable().getParent()));
          }
        });
    job.setup().ifPresent(setup -> activate(setup, provision));
    usersPath(project).forEach(provision::read);
    provision.set(
        "PYTHONPATH",
        Stream.concat(
                sourceRoots(project).stream().map(job.directory()::resolve),
                usersPath(project).stream())
            .map(Path::toString)
            .collect(Collectors.joining(":")));
    provision.set("PYTHONDONTWRITEBYTECODE", "1");
  }

  /// A released copy of the project may hold the very fix that an agent is asked for.
  private static void hideInstalledCopy(Project project, Interpreter python, Provision provision) {
    for (var root : sourceRoots(project)) {
      project.tree().list((project.folder() + root).replaceFirst("/$", "")).keySet().stream()
          .filter(name -> name.endsWith(".py") || project.has(root + name + "/__init__.py"))
          .forEach(name -> python.sites().forEach(site -> provision.hide(site.resolve(name))));
    }
  }

  /// The folders from which the tree's own packages are imported.
  private static List<String> sourceRoots(Project project) {
    var packages = new TreeSet<>(project.foldersWith("pyproject.toml", "setup.py", "setup.cfg"));
    packages.removeIf(
        folder -> folder.matches("(.*/)?(examples?|docs?|tests?|fixtures|templates?)/.*"));
    packages.add("");
    var roots = new LinkedHashSet<String>();
    for (var folder : packages) {
      var manifests =
          project.text(folder + "pyproject.toml", folder + "setup.cfg", folder + "setup.py");
      Stream.concat(
              Stream.of("src"),
              SOURCE_FOLDER.matcher(manifests).results().map(found -> found.group(1)))
          .map(name -> folder + name)
          .filter(path -> project.has(path) && !project.has(path + "/__init__.py"))
          .forEach(path -> roots.add(path + "/"));
      roots.add(folder);
    }
    return List.copyOf(roots);
  }

  /// The user's `PYTHONPATH`, less what leads into the checkout.
  private List<Path> usersPath(Project project) {
    return Stream.of(host.variable("PYTHONPATH").orElse("").split(":", -1))
        .map(Path::of)
        .filter(path -> path.isAbsolute() && !path.startsWith(project.tree().repository().root()))
        .toList();
  }

  /// The checkout's own environment if it has pytest, or else the Python on the `PATH`.
  private Optional<Interpreter> interpreter(Project project) {
    var pinned = project.text(".python-version").strip();
    var pyenv = host.folder("PYENV_ROOT", ".pyenv");
    var own =
        Stream.of(".venv", "venv")
            .filter(name -> !project.has(name))
            .map(name -> project.checkout().resolve(name + "/bin/python3"));
    var managed =
        Stream.of(pinned)
            .filter(version -> version.matches("\\d[\\d.]*"))
            .map(version -> pyenv.resolve("versions/" + version + "/bin/python3"));
    return Stream.concat(own, managed)
        .filter(Files::isExecutable)
        .flatMap(candidate -> describe(candidate).stream())
        .filter(python -> python.hasPytest() || python.executable().startsWith(pyenv))
        .findFirst()
        .or(() -> host.find("python3").flatMap(this::describe));
  }

  private Optional<Interpreter> describe(Path candidate) {
    return described.computeIfAbsent(candidate, _ -> Interpreter.at(candidate, host, sandbox));
  }

  private static void activate(Setup setup, Provision provision) {
    provision.putOnPath(environment(setup).resolve("bin"));
    provision.set("VIRTUAL_ENV", environment(setup));
    provision.set("UV_PROJECT_ENVIRONMENT", environment(setup));
  }

  private static Path environment(Setup setup) {
    return setup.files().resolve("venv");
  }
}
