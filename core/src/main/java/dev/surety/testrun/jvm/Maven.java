package dev.surety.testrun.jvm;

import dev.surety.base.Host;
import dev.surety.testrun.suite.Ecosystem;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Project;
import dev.surety.testrun.suite.Provision;
import dev.surety.testrun.suite.Reach;
import dev.surety.testrun.suite.Setup;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Maven. Tests run offline, against the user's local repository for as long as it has all they
/// need, and otherwise against one that set-up fills.
public final class Maven extends JvmBuild {
  private static final Pattern MISSING =
      Pattern.compile(
          "in offline mode|system is offline|Could not (resolve|transfer|create local repository)|could not be resolved|Non-resolvable");
  private static final Pattern LOCAL_REPOSITORY =
      Pattern.compile("<localRepository>\\s*(/[^<]*?)\\s*</");

  /// Maven notes which mirror each file came from, and would refuse the file once `settings.xml` is
  /// hidden. Under another name, it finds no such notes.
  private static final String FORGET_MIRRORS =
      "-Daether.enhancedLocalRepository.trackingFilename=untracked"
          + " -Daether.lrm.enhanced.trackingFilename=untracked";

  /// Maven would keep lock files in the repository, which tests cannot write to.
  private static final String LOCK_IN_MEMORY =
      " -Daether.syncContext.named.factory=rwlock-local -Daether.syncContext.named.nameMapper=gav";

  public Maven(Host host) {
    super(host, "mvn", "pom.xml");
  }

  @Override
  public boolean prefersSetup(Project project) {
    return usesWrapper(project);
  }

  @Override
  public boolean missesPackages(Project project, String output) {
    return output.lines().anyMatch(line -> line.contains("ERROR") && MISSING.matcher(line).find());
  }

  /// Surefire fetches its provider only once it has test classes, so all are named, with a method
  /// that none has.
  @Override
  public String setupCommand(Project project, Setup setup, Reach reach) {
    return launcher(project)
        + " test -Dtest='*#noSuchTest' -Dmaven.test.failure.ignore=true "
        + Surefire.NO_MATCH_IS_FINE;
  }

  @Override
  public void equipSetup(Project project, Setup setup, Provision provision) {
    var folder = Jdks.inHome(host, ".m2");
    provision.lendSettings(
        folder.resolve("settings.xml").toString(),
        folder.resolve("settings-security.xml").toString());
    provision.lendVariables("MAVEN_(OPTS|ARGS)|MVNW_.*|JAVA_TOOL_OPTIONS");
    var own =
        provision.variables().getOrDefault("MAVEN_OPTS", "") + " -Duser.home=" + folder.getParent();
    if (provision.reach() != Reach.TRUSTED) {
      own += " " + FORGET_MIRRORS;
    }
    if (provision.reach() == Reach.OFFLINE) {
      provision.set("MAVEN_ARGS", "--offline");
    }
    equip(project, repository(setup), own, provision);
    provision.set("MAVEN_USER_HOME", setup.downloads().resolve("maven"));
  }

  @Override
  public void equipRun(Job job, Provision provision) {
    var repository = job.setup().map(Maven::repository).orElseGet(this::usersRepository);
    provision.read(repository);
    if (job.setup().isEmpty()) {
      // A released copy of the project may hold the very fix that an agent is asked for.
      ownArtifacts(job.project()).map(repository::resolve).forEach(provision::hide);
    }
    equip(job.project(), repository, FORGET_MIRRORS + LOCK_IN_MEMORY, provision);
    provision.set("MAVEN_ARGS", "--offline");
    job.setup()
        .map(setup -> setup.downloads().resolve("maven"))
        .ifPresent(wrapper -> {
          provision.read(wrapper);
          provision.set("MAVEN_USER_HOME", wrapper);
        });
  }

  String launcher(Project project) {
    return (usesWrapper(project) ? "sh ./mvnw" : "mvn") + " --batch-mode";
  }

  private void equip(Project project, Path repository, String more, Provision provision) {
    Jdks.equip(host, project, provision);
    // Maven's own JVM is too short-lived to gain from the optimising compiler.
    provision.set("MAVEN_OPTS", more + " -XX:TieredStopAtLevel=1 -Dmaven.repo.local=" + repository);
  }

  /// Where a repository keeps the project's modules.
  private static Stream<String> ownArtifacts(Project project) {
    return project.foldersWith("pom.xml").stream()
        .map(folder -> project.text(folder + "pom.xml"))
        .flatMap(pom -> {
          var header = pom.replaceAll("(?s)<!--.*?-->|<(dependenc|build|profiles).*", "");
          var own = header.replaceAll("(?s)<parent>.*</parent>", "");
          var group = element(own, "groupId").or(() -> element(header, "groupId"));
          return group
              .flatMap(
                  id -> element(own, "artifactId").map(name -> id.replace('.', '/') + "/" + name))
              .stream();
        });
  }

  private static Optional<String> element(String xml, String name) {
    return Pattern.compile("<" + name + ">\\s*(\\w[\\w.-]*)\\s*<")
        .matcher(xml)
        .results()
        .findFirst()
        .map(found -> found.group(1));
  }

  @Override
  boolean usesWrapper(Project project) {
    return project.has("mvnw") && host.find("mvn").isEmpty();
  }

  private Path usersRepository() {
    var folder = Jdks.inHome(host, ".m2");
    var named =
        LOCAL_REPOSITORY.matcher(
            Ecosystem.settings(folder.resolve("settings.xml")).replaceAll("(?s)<!--.*?-->", ""));
    return named.find() ? Path.of(named.group(1)) : folder.resolve("repository");
  }

  private static Path repository(Setup setup) {
    return setup.downloads().resolve("m2");
  }
}
