package dev.surety.testrun;

import static dev.surety.testrun.Sample.assertResults;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Scratch;
import dev.surety.sandbox.Sandbox;
import dev.surety.testkit.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PytestTest {
  @TempDir Path folder;
  private Sample sample;

  @BeforeEach
  void create() {
    Tools.requireInstalled("bin/python3");
    sample = new Sample(folder);
  }

  @AfterEach
  void close() {
    if (sample != null) {
      sample.close();
    }
  }

  @Test
  void keepsPassFailureSkipAndLoadErrorApart() {
    sample
        .files
        .write("pytest.ini", "[pytest]\naddopts = -x\n")
        .write(
            "tests/test_cart.py",
            """
            import pytest
            def test_fails(): assert 1 == 2
            class TestCart:
                @pytest.mark.parametrize("text", ["a::b c.d", __file__])
                def test_passes(self, text): pass
            @pytest.mark.skip
            def test_skips(): pass
            @pytest.mark.xfail
            def test_known(): assert False
            """)
        .write("tests/test_broken.py", "import nowhere\n");

    var run = sample.run("");

    assertResults(
        run,
        "FAILED tests/test_cart.py::test_fails",
        "PASSED tests/test_cart.py::TestCart::test_passes[a::b c.d]",
        "PASSED tests/test_cart.py::TestCart::test_passes[tests/test_cart.py]",
        "SKIPPED tests/test_cart.py::test_skips",
        "SKIPPED tests/test_cart.py::test_known",
        "LOAD_ERROR tests/test_broken.py");
    assertThat(run.couldNotLoad("tests/test_broken.py")).isTrue();
    assertThat(run.couldNotLoad("tests/test_cart.py")).isFalse();
    assertResults(
        sample.runFiles("tests/test_broken.py", "pytest.ini", "tests/test_gone.py"),
        "LOAD_ERROR tests/test_broken.py");
  }

  @Test
  void testsTheTreeAndNotAnInstalledCopyEvenInASubfolder() throws IOException {
    var installed = sample.writeInHome("site/shop/__init__.py", "ORIGIN = 'installed'\n");
    sample.files.environment().put("PYTHONPATH", installed.getParent().getParent().toString());
    sample
        .files
        .write("api/pyproject.toml", "[project]\nname = 'shop'\n")
        .write("api/src/shop/__init__.py", "ORIGIN = 'tree'\n")
        .write(
            "api/tests/test_shop.py",
            "import shop\ndef test_origin(): assert shop.ORIGIN == 'tree'\n");

    assertResults(sample.run(""), "PASSED api/tests/test_shop.py::test_origin");
  }

  @Test
  void choosingAnotherJdkDoesNotRunTheTestsAgain() {
    sample.files.write(
        "test_a.py", "import os\ndef test_a(): assert 'JAVA_HOME' not in os.environ\n");
    sample.files.environment().put("JAVA_HOME", "/one");
    assertResults(sample.run(""), "PASSED test_a.py::test_a");
    sample.files.environment().put("JAVA_HOME", "/another");
    assertThat(sample.run("").cached()).isTrue();
  }

  @Test
  void anInstalledCopyCannotEvenBeRead() {
    var list = "python3 -c \"import glob; print(glob.glob('/usr/lib/python3/*/django/apps'))\"";
    sample.files.write("test_a.py", "");
    assertThat(sample.runner("").execute(sample.commit(), list).stdout().text()).contains("django");

    sample.files.write("src/django/__init__.py", "");
    assertThat(sample.runner("").execute(sample.commit(), list).stdout().text()).isEqualTo("[]\n");
  }

  @Test
  void installsMissingPackagesOnceWithTheUsersSettingsAndNotForTheUser() throws IOException {
    var wheels = writeWheel();
    sample.writeInHome(
        ".config/pip/pip.conf", "[global]\nno-index = true\nfind-links = " + wheels + "\n");
    sample
        .files
        .write("requirements.txt", "tally==1.0\n")
        .write(
            "test_tally.py",
            """
            import os, tally
            def test_tally(): assert tally.ANSWER == 42
            def test_settings(): assert not os.path.exists(os.path.expanduser("~/.config/pip"))
            """);
    var passes =
        new String[] {"PASSED test_tally.py::test_tally", "PASSED test_tally.py::test_settings"};

    assertResults(sample.run(""), passes);
    Scratch.delete(wheels);
    sample.files.write("README.md", "Same manifests.");
    assertResults(sample.run(""), passes);
    assertThat(
            sample
                .files
                .run(Map.of(), Tools.require("python3").toString(), "-c", "import tally")
                .exit())
        .isOne();

    var base = sample.commit();
    sample.files.write("requirements.txt", "tally>=1.0\n");
    assertResults(sample.runAgentsWork(base), passes);

    sample.files.write("requirements.txt", "tally==2.0\n");
    var failed = sample.run("");
    assertThat(failed.environmentError()).get().asString().contains("Set-up failed", "tally==2.0");
    assertThat(failed.tests()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void runsDjangoOnAPrivatePostgres(boolean unsandboxed) {
    Tools.require("psql");
    Tools.require("bwrap");
    sample
        .files
        .write(
            "manage.py",
            "import os\nos.environ.setdefault('DJANGO_SETTINGS_MODULE', 'site_settings')\n")
        .write(
            "site_settings.py",
            """
            SECRET_KEY = "test"
            INSTALLED_APPS = ["shop"]
            DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
            DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "shop", "USER": "clerk"}}
            """)
        .write("shop/__init__.py", "")
        .write(
            "shop/models.py",
            "from django.db import models\nclass Order(models.Model):\n    lines = models.JSONField()\n")
        .write(
            "shop/tests.py",
            """
            from unittest import skip
            from django.db import connection
            from django.test import TestCase
            from shop.models import Order
            class OrderTest(TestCase):
                def test_stored(self):
                    Order.objects.create(lines=["tea"])
                    self.assertEqual(connection.vendor, "postgresql")
                    self.assertEqual(Order.objects.filter(lines__contains=["tea"]).count(), 1)
                def test_fails(self): self.assertEqual(Order.objects.count(), 1)
                @skip("later")
                def test_skips(self): pass
            """)
        .write("shop/test_broken.py", "from shop.models import Refund\n");
    var runner =
        sample.runner(
            "services = ['postgres']\nenv = { POSTGRES_USER = 'clerk' }",
            Sandbox.require(sample.host(), unsandboxed));

    assertResults(
        runner.run(TestRequest.all(sample.commit())),
        "PASSED shop/tests.py::OrderTest::test_stored",
        "FAILED shop/tests.py::OrderTest::test_fails",
        "SKIPPED shop/tests.py::OrderTest::test_skips",
        "LOAD_ERROR shop/test_broken.py");
  }

  private Path writeWheel() throws IOException {
    var wheels = Files.createDirectory(folder.resolve("wheels"));
    var contents =
        Map.of(
            "tally.py", "ANSWER = 42\n",
            "tally-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tally\nVersion: 1.0\n",
            "tally-1.0.dist-info/WHEEL",
                "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "tally-1.0.dist-info/RECORD", "");
    try (var zip =
        new ZipOutputStream(Files.newOutputStream(wheels.resolve("tally-1.0-py3-none-any.whl")))) {
      for (var entry : contents.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return wheels;
  }
}
