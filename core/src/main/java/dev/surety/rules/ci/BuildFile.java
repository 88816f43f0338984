package dev.surety.rules.ci;

import dev.surety.base.FileRole;
import dev.surety.git.FileChange;
import dev.surety.rules.Change;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The kinds of file that can define a check or a coverage floor.
enum BuildFile {
  PACKAGE_JSON,
  MAKEFILE,
  PYTHON,
  MAVEN,
  GRADLE,
  SCRIPT,
  /// A pipeline, or a file that one may include.
  YAML,
  COVERAGE_SETTINGS;

  /// Every changed path comes through here, so it uses no pattern.
  static Optional<BuildFile> of(String path) {
    var name = path.substring(path.lastIndexOf('/') + 1);
    var extension = name.substring(name.lastIndexOf('.') + 1);
    return Optional.ofNullable(
        switch (name) {
          case "package.json" -> PACKAGE_JSON;
          case "Makefile", "makefile", "GNUmakefile" -> MAKEFILE;
          case "pyproject.toml",
              "setup.cfg",
              "tox.ini",
              "tox.toml",
              "pytest.ini",
              "pytest.toml",
              "mypy.ini" ->
              PYTHON;
          case "pom.xml", "maven.config" -> MAVEN;
          case ".coveragerc",
              ".simplecov",
              "spec_helper.rb",
              "rails_helper.rb",
              "test_helper.rb",
              "tarpaulin.toml",
              ".tarpaulin.toml",
              "noxfile.py" ->
              COVERAGE_SETTINGS;
          default ->
              switch (extension) {
                case "yml", "yaml" -> name.contains("-lock.") ? null : YAML;
                case "mk" -> MAKEFILE;
                case "gradle", "kts" -> GRADLE;
                case "sh", "bash" -> SCRIPT;
                default ->
                    Stream.of(
                                "jest.config.",
                                "vitest.config.",
                                "vite.config.",
                                "karma.conf.",
                                "nyc.config.",
                                ".nycrc",
                                ".c8rc")
                            .anyMatch(name::startsWith)
                        ? COVERAGE_SETTINGS
                        : extension.equals(name) && path.contains("/") ? SCRIPT : null;
              };
        });
  }

  /// The changed files of these kinds, apart from vendored ones, examples and tests' fixtures.
  static List<FileChange> in(Change change) {
    return change.files().stream()
        .filter(file -> of(file.path()).or(() -> of(file.oldPath())).isPresent())
        .filter(file -> file.role() != FileRole.GENERATED)
        .filter(file ->
            !file.path()
                .matches("(.*/)?(fixtures?|testdata|examples?|samples?|src/(test|it|main))/.*"))
        .toList();
  }
}
