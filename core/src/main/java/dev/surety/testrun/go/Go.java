package dev.surety.testrun.go;

import dev.surety.base.Host;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// Go. Set-up fetches the modules and compiles them and the standard library, but nothing of the
/// project, so that a run compiles the project alone.
public final class Go extends Ecosystem {
  private static final Pattern MISSING =
      Pattern.compile("disabled by GOPROXY=off|toolchain not available|go: downloading");
  private static final String COMPILE_DEPENDENCIES =
      "go list -e -deps -test -f '{{if or .Standard (and .Module (not .Module.Main) (not .Module.Replace))}}"
          + "{{.ImportPath}}{{end}}' ./... | grep -v ' ' | xargs go list -e -export testing >/dev/null";

  public Go(Host host) {
    super(host, "go", "(?<![\\w./-])(go |gotestsum)", "go.mod", "go.work");
  }

  @Override
  public String identity(Project project) {
    return Ecosystem.fingerprint(host, "go");
  }

  @Override
  public boolean prefersSetup(Project project) {
    return isUsedBy(project);
  }

  @Override
  public boolean missesPackages(Project project, String output) {
    return MISSING.matcher(output).find();
  }

  /// What the user has downloaded already serves as the first proxy.
  @Override
  public String setupCommand(Project project, Setup setup, Reach reach) {
    var local = Shell.quote("file://" + usersModules().resolve("cache/download"));
    var download =
        project.has("vendor/modules.txt")
            ? "go version"
            : "GOPROXY=" + local + ",$(go env GOPROXY) go mod download";
    return download + " && { " + COMPILE_DEPENDENCIES + "; true; }";
  }

  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    provision.lendSettings(".config/go/env", "Library/Application Support/go/env");
    provision.lendVariables("GO(PROXY|PRIVATE|NOPROXY|NOSUMDB|SUMDB|INSECURE|AUTH|TOOLCHAIN)");
    provision.read(usersModules().resolve("cache/download"));
    provision.set("GOMODCACHE", setup.downloads().resolve("go-modules"));
    provision.set("GOCACHE", setup.downloads().resolve("go-build"));
  }

  @Override
  public void equipRun(Job job, Provision provision) {
    var modules =
        job.setup()
            .map(setup -> setup.downloads().resolve("go-modules"))
            .orElseGet(this::usersModules);
    var compiled = job.scratch().resolve("go-build");
    provision.read(modules);
    provision.set("GOMODCACHE", modules);
    provision.set("GOCACHE", compiled);
    provision.set("GOPROXY", "off");
    job.setup()
        .ifPresent(setup -> provision.layer(setup.downloads().resolve("go-build"), compiled));
  }

  private Path usersModules() {
    var workspace =
        host.variable("GOPATH")
            .map(paths -> Path.of(paths.split(":", -1)[0]))
            .orElse(host.home().resolve("go"));
    return host.variable("GOMODCACHE").map(Path::of).orElse(workspace.resolve("pkg/mod"));
  }
}
