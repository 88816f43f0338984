package dev.surety.testrun.node;

import dev.surety.base.Host;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Files;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Node with npm, pnpm or Yarn. Each run gets its own view of `node_modules`, in which the links to
/// a workspace's packages lead into that run's tree.
public final class Node extends Ecosystem {
  private static final Pattern MISSING =
      Pattern.compile(
          "(Cannot find (module|package)|Failed to (resolve import|resolve entry for package|load url)) ['\"]?[@\\w]"
              + "|: (command )?not found|node_modules/\\S+: No such file|Preset \\S+ not found|npm error code E(AI_AGAIN|NOTCACHED|NOTFOUND)");
  private static final List<String> LOCKS =
      List.of("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock");

  public Node(Host host) {
    super(
        host,
        "node",
        "\\b(node|np[mx]|pnpm|yarn|jest|vitest|mocha)\\b|node_modules",
        "package.json");
  }

  @Override
  public String identity(Project project) {
    return Ecosystem.fingerprint(host, "node", "jest", "vitest", "mocha")
        + Ecosystem.fingerprint(List.of(project.checkout().resolve("node_modules")));
  }

  /// Packages that were installed for other manifests could pass for the right ones.
  @Override
  public boolean prefersSetup(Project project) {
    var wanted = Manifest.of(project).dependencies();
    if (installedInCheckout(project).isEmpty()) {
      return Stream.of("jest", "vitest", "mocha").anyMatch(wanted::containsKey);
    }
    UnaryOperator<String> inCheckout =
        name -> Ecosystem.settings(project.checkout().resolve(name)).replace("\r\n", "\n");
    return !wanted.equals(Manifest.parse(project, inCheckout.apply("package.json")).dependencies())
        || LOCKS.stream()
            .anyMatch(lock ->
                project.has(lock)
                    && !project.text(lock).isEmpty()
                    && !project.text(lock).equals(inCheckout.apply(lock)));
  }

  @Override
  public List<String> installedInCheckout(Project project) {
    return Stream.concat(Stream.of(""), Manifest.of(project).members().stream())
        .map(folder -> folder + "node_modules")
        .filter(path -> Files.isDirectory(project.checkout().resolve(path)))
        .toList();
  }

  @Override
  public boolean missesPackages(Project project, String output) {
    var root = Manifest.of(project);
    return MISSING.matcher(output).find()
        && !(root.dependencies().isEmpty() && root.members().isEmpty());
  }

  /// pnpm and Yarn copy a `file:` folder, and pnpm an injected package, where npm would link it.
  @Override
  public boolean copiesSources(Project project, String command) {
    return project.text("pnpm-lock.yaml").contains("type: directory")
        || (project.has("yarn.lock") && project.text("package.json").contains("\"file:"));
  }

  /// The project's own scripts may build it, and a tree that does not build is no fault of set-up.
  @Override
  public String setupCommand(Project project, Setup setup, Reach reach) {
    var manager = manager(project);
    var install =
        switch (manager) {
          case "pnpm" -> "pnpm install --ignore-scripts --no-frozen-lockfile";
          case "yarn" -> "YARN_ENABLE_SCRIPTS=false YARN_IGNORE_SCRIPTS=true yarn install";
          default -> "npm ci --ignore-scripts || npm install --ignore-scripts --no-package-lock";
        };
    var fetchManager =
        host.find(manager).isPresent() || manager.equals("npm")
            ? ""
            : "npm install --global " + packageOf(manager, project) + " && ";
    var rebuild = manager.equals("pnpm") ? "pnpm rebuild --recursive" : "npm rebuild";
    return "%s{ %s; } && { %s; npm run --if-present postinstall; true; }"
        .formatted(
            fetchManager,
            project.has(LOCKS.get(0), LOCKS.get(1))
                ? install
                : install.replaceFirst(".*\\|\\| ", ""),
            rebuild);
  }

  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    provision.lendSettings(
        ".npmrc",
        ".yarnrc",
        ".yarnrc.yml",
        ".config/pnpm/rc",
        ".config/pnpm/config.yaml",
        ".config/pnpm/auth.ini");
    provision.lendVariables("(?i)(p?npm_config|yarn|corepack)_.*|NPM_TOKEN|NODE_AUTH_TOKEN");
    provision.set("npm_config_cache", setup.downloads().resolve("npm"));
    provision.set("npm_config_logs_max", "0");
    provision.set("YARN_CACHE_FOLDER", setup.downloads().resolve("yarn"));
    provision.set("YARN_NODE_LINKER", "node-modules");
    provision.set("XDG_DATA_HOME", setup.downloads().resolve("data"));
    provision.set("COREPACK_HOME", setup.files().resolve("corepack"));
    provision.set("COREPACK_ENABLE_DOWNLOAD_PROMPT", "0");
    if (provision.reach() == Reach.OFFLINE) {
      configure(provision, "offline", "true");
    }
    if (manager(project).equals("pnpm")) {
      configure(provision, "store_dir", setup.downloads().resolve("pnpm"));
      configure(provision, "cache_dir", setup.downloads().resolve("pnpm-cache"));
    }
  }

  @Override
  public void equipRun(Job job, Provision provision) {
    provision.putOnPath(job.directory().resolve("node_modules/.bin"));
    configure(provision, "offline", "true");
    configure(provision, "update_notifier", "false");
    job.setup()
        .map(setup -> setup.files().resolve("corepack"))
        .filter(Files::isDirectory)
        .ifPresent(folder -> provision.set("COREPACK_HOME", folder));
    if (manager(job.project()).equals("pnpm")) {
      provision.set("npm_config_manage_package_manager_versions", "false");
      provision.set("pnpm_config_pm_on_fail", "ignore");
      configure(provision, "verify_deps_before_run", "false");
    }
  }

  /// pnpm reads npm's variables up to version 10, and only its own after that.
  private static void configure(Provision provision, String name, Object value) {
    provision.set("npm_config_" + name, value);
    provision.set("pnpm_config_" + name, value);
  }

  /// The release that the project asks for, by its name in npm. Node no longer comes with Corepack.
  private static String packageOf(String manager, Project project) {
    var asked =
        Pattern.compile(manager + "(@\\d+\\.\\d+\\.\\d+(?:-[\\w.]+)?)")
            .matcher(Manifest.of(project).json().path("packageManager").asString(""));
    var version = asked.lookingAt() ? asked.group(1) : "";
    boolean isBerry = manager.equals("yarn") && !version.isEmpty() && !version.startsWith("@1.");
    return (isBerry ? "@yarnpkg/cli-dist" : manager) + version;
  }

  private static String manager(Project project) {
    if (project.has("pnpm-lock.yaml", "pnpm-workspace.yaml")) {
      return "pnpm";
    }
    return project.has("yarn.lock") ? "yarn" : "npm";
  }
}
