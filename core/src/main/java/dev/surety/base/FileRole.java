package dev.surety.base;

import java.util.regex.Pattern;

/// What a file is for, told from its path.
public enum FileRole {
  /// Tests, with their fixtures, snapshots and helpers.
  TEST,
  /// Settings and hooks of a test runner.
  TEST_SETTINGS,
  /// Pipeline definitions.
  CI,
  /// Build and dependency descriptions.
  MANIFEST,
  LOCK,
  /// Vendored or machine-written files.
  GENERATED,
  DOCS,
  /// Everything else: code, and the data and settings it runs with.
  SOURCE;

  private static final Pattern GENERATED_PATH =
      Pattern.compile(
          "(^|/)(node_modules|vendor|third_party|\\.yarn)/|^dist/|\\.min\\.(js|css)$|\\.pb\\.go$|_pb2\\.py$|\\.(js|css)\\.map$");
  private static final Pattern LOCK_NAME =
      Pattern.compile(
          ".*\\.lock(b|file)?|.*-lock\\.(json|yaml)|go\\.(work\\.)?sum|npm-shrinkwrap\\.json");
  private static final Pattern CI_PATH =
      Pattern.compile(
          "^\\.github/(workflows|actions)/|^\\.(circleci|ci|buildkite)/|^\\.gitlab/.*\\.ya?ml$|\\.gitlab-ci\\.ya?ml$|^(\\.travis\\.yml|azure-pipelines\\.yml|Jenkinsfile)$");
  private static final Pattern TEST_SETTINGS_NAME =
      Pattern.compile(
          "conftest\\.py|\\.?pytest\\.(ini|toml)|tox\\.(ini|toml)|noxfile\\.py|(site|user)customize\\.py|.*\\.pth|\\.coveragerc|(jest|vitest|karma|playwright)\\.(config|conf|setup|workspace)\\..*|\\.(mocharc|nycrc|c8rc).*|\\.rspec|\\.simplecov|junit-platform\\.properties|testng\\.xml|nextest\\.toml");
  private static final Pattern MANIFEST_NAME =
      Pattern.compile(
          "pom\\.xml|(build|settings)\\.gradle(\\.kts)?|gradle\\.properties|.*\\.versions\\.toml|package\\.json|pnpm-workspace\\.yaml|pyproject\\.toml|setup\\.(py|cfg)|Pipfile|(.*[-_])?(requirements|constraints).*\\.(txt|in)|go\\.(mod|work)|Cargo\\.toml|Gemfile|.*\\.gemspec|Rakefile|(GNUm|M|m)akefile|CMakeLists\\.txt");
  private static final Pattern TEST_NAME =
      Pattern.compile(
          "test_.*\\.(py|rb)|tests?\\.(py|rs|[cm]?[jt]s)|.*_(test|spec)\\.(py|go|rb|rs)|.*[._-](tests?|spec|test-d)\\.[cm]?[jt]sx?|.*\\.snap");
  private static final Pattern JVM_TEST_NAME =
      Pattern.compile("(Test[A-Z].*|.*(Tests?|TestCase|[a-z]IT))\\.(java|kt|scala|groovy)");
  private static final Pattern TEST_FOLDER =
      Pattern.compile(
          "(^|/)(tests?|__tests__|__snapshots__|__mocks__|testdata|e2e|src/(it|\\w+Test|testFixtures))/|(^|/)spec/.*\\.(rb|[cm]?[jt]sx?|ya?ml|json)$");
  private static final Pattern DOCS_PATH =
      Pattern.compile(
          "(?i)\\.(md|mdx|markdown|rst|adoc|rdoc)$|^(docs?|documentation|man|changelog\\.d|changes|news)/|(^|/)(readme|change(s|log)|history|news|authors|contributors|licen[cs]e|copying|notice)(\\.txt)?$");

  public static FileRole of(String path) {
    var name = path.substring(path.lastIndexOf('/') + 1);
    if (GENERATED_PATH.matcher(path).find()) {
      return GENERATED;
    }
    if (LOCK_NAME.matcher(name).matches()) {
      return LOCK;
    }
    if (CI_PATH.matcher(path).find()) {
      return CI;
    }
    if (TEST_SETTINGS_NAME.matcher(name).matches()) {
      return TEST_SETTINGS;
    }
    if (MANIFEST_NAME.matcher(name).matches() || path.matches("requirements/.*\\.(txt|in)")) {
      return MANIFEST;
    }
    // Maven and Gradle never run what is under src/main, whatever it is called.
    int main = path.indexOf("src/main/");
    if (TEST_FOLDER.matcher(main < 0 ? path : path.substring(0, main)).find()
        || (main < 0
            && (TEST_NAME.matcher(name).matches() || JVM_TEST_NAME.matcher(name).matches()))) {
      return TEST;
    }
    return DOCS_PATH.matcher(path).find() ? DOCS : SOURCE;
  }
}
