package dev.surety.cli;

import dev.surety.base.Host;
import java.io.InputStream;
import java.nio.file.Path;

/// What one run of `surety` is connected to.
public record Session(Host host, Path directory, InputStream in, Terminal out, Terminal err) {}
