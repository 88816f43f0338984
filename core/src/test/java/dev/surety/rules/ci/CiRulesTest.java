package dev.surety.rules.ci;

import dev.surety.rules.CaseBook;
import dev.surety.rules.Family;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CiRulesTest {
  @TestFactory
  Stream<DynamicTest> githubWorkflows() {
    return cases("github", "triggers", "conditions", "jobs");
  }

  @TestFactory
  Stream<DynamicTest> gitlabPipelines() {
    return cases("gitlab");
  }

  @TestFactory
  Stream<DynamicTest> shellScripts() {
    return cases("shell");
  }

  @TestFactory
  Stream<DynamicTest> manifests() {
    return cases("manifests", "make", "npm", "python", "jvm");
  }

  @TestFactory
  Stream<DynamicTest> coverageFloors() {
    return cases("coverage");
  }

  @TestFactory
  Stream<DynamicTest> suretysOwnSettings() {
    return cases("settings");
  }

  private static Stream<DynamicTest> cases(String... books) {
    return CaseBook.tests(CiRulesTest.class, Family.CI, books);
  }
}
