package dev.surety.spec;

/// Something to put right in a spec. Lines count from 1.
public record Problem(int line, String message) {}
