package dev.surety.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /// From the ground up. A package may use only the floors below its own.
  private static final List<List<String>> FLOORS =
      List.of(
          List.of("base"),
          List.of("process", "config", "stats"),
          List.of("git", "sandbox", "store", "syntax"),
          List.of("rules", "testrun", "agent", "forge", "ledger"),
          List.of("verify", "spec", "canary"),
          List.of("trial", "ticket"),
          List.of("access", "duo"),
          List.of("gate", "patrol", "probation"),
          List.of("work"),
          List.of("ab"),
          List.of("web", "cluster"),
          List.of("cli"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/dev/surety/testkit/"))
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.surety");

  @Test
  void packagesUseOnlyLowerFloors() {
    var offences = new ArrayList<String>();
    for (var type : PRODUCT) {
      assertThat(floor(type)).as("the floor of %s", type.getName()).isNotNegative();
      for (var dependency : type.getDirectDependenciesFromSelf()) {
        var target = dependency.getTargetClass().getBaseComponentType();
        if (target.getName().startsWith("dev.surety.")
            && !concept(target).equals(concept(type))
            && floor(target) >= floor(type)) {
          offences.add(dependency.getDescription());
        }
      }
    }
    assertThat(PRODUCT).isNotEmpty();
    assertThat(offences).isEmpty();
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.surety.cli..")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(PRODUCT);
  }

  @Test
  void everyChildProcessGoesThroughProgramAndSoHasADeadline() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.surety.process")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ProcessBuilder.class)
        .check(PRODUCT);
  }

  private static String concept(JavaClass type) {
    return type.getName().split("\\.", -1)[2];
  }

  private static int floor(JavaClass type) {
    return IntStream.range(0, FLOORS.size())
        .filter(i -> FLOORS.get(i).contains(concept(type)))
        .findFirst()
        .orElse(-1);
  }
}
