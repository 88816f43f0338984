package dev.surety.rules;

import java.util.List;

/// A sentence, list item or table row of a claim, on one line.
///
/// @param titles the headings, lead-ins and outer list items that it stands under, outermost first
public record Sentence(String text, List<String> titles, boolean isListed) {}
