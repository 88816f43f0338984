package dev.surety.patrol;

import dev.surety.base.Secrets;

/// Something that a person should hear of.
///
/// @param event a detector's name, `outage`, `waiting` or `memo`
/// @param ticket empty when there is none
/// @param text under this name, chat services show it as the message
public record Alert(String event, String ticket, String text) {
  public Alert {
    text = Secrets.redact(text);
  }
}
