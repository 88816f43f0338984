package dev.surety.ticket.evidence;

import java.util.List;

/// Binds a spec to the ticket that is the record's subject. It holds the text, so that a clone with
/// neither the board nor the file can act on it.
public record Attachment(String path, String hash, String text, List<String> owners) {}
