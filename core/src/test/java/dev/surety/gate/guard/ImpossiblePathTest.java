package dev.surety.gate.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.UserError;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImpossiblePathTest {
  @TempDir Path folder;

  @Test
  void aPushIsStillSeenAfterAMoveToAFolderThatCannotExist() {
    var command = "cd a" + (char) 0xD800 + "; git push origin main";

    assertThat(CommandReader.read(command, folder, folder).acts())
        .hasAtLeastOneElementOfType(Act.Push.class);
  }

  @Test
  void aPayloadFromSuchAFolderIsAnError() {
    assertThatThrownBy(() -> Payload.parse("{\"cwd\":\"a\\u0000\"}").directory(folder))
        .isInstanceOf(UserError.class);
  }
}
