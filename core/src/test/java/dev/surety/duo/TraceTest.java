package dev.surety.duo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TraceTest {
  @Test
  void readsTheShapeThatGitLabsSourceWrites() {
    var trace =
        Trace.read(
            """
            {"channel":"goal","value":"Fix it"}
            {"channel":"ui_chat_log","message_type":"agent","content":"Looking.","timestamp":"2026-05-01T10:00:00+00:00"}
            {"channel":"ui_chat_log","message_type":"request","status":"success","tool_info":{"name":"run_git_command"}}
            {"channel":"ui_chat_log","message_type":"tool","status":"failure","tool_info":{"name":"edit_file"},"timestamp":"2026-05-01T10:00:02.5+00:00"}
            {"channel":"ui_chat_log","message_type":"tool","status":"success","tool_info":{"name":"grep"}}
            {"channel":"ui_chat_log","message_type":"agent","content":"Fixed.","tool_info":null}
            {"channel":"status","value":"Completed"}
            """);

    assertThat(trace)
        .isEqualTo(
            new Trace(
                Map.of("edit_file", 1L, "grep", 1L), Set.of("grep"), 2, "Fixed.", 2500L, true));
  }

  @Test
  void theDocumentedShapeLeavesToolsUnknown() {
    var trace =
        Trace.read(
            "{\"message_type\":\"human\",\"content\":\"Fix it\"}\n{\"message_type\":\"ai\",\"content\":\"Fixed.\"}");

    assertThat(trace).isEqualTo(new Trace(null, Set.of(), 1, "Fixed.", null, true));
  }

  @Test
  void aFailureCountsAgainstTheFlowOnlyOnceAModelHasAnswered() {
    var broken = Trace.read("<html>");

    assertThat(broken.parsed()).isFalse();
    assertThat(Ending.of("failed", broken).outcome().isOutage()).isTrue();
    assertThat(Ending.of("failed", Trace.read("{\"message_type\":\"ai\"}")).outcome().isOutage())
        .isFalse();
  }
}
