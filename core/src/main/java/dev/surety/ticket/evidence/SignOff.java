package dev.surety.ticket.evidence;

import java.util.List;

/// Someone's word that the ticket is done on `commit`.
public record SignOff(String spec, String commit, String source, List<String> owners) {
  public static final String KIND = "sign-off";
}
