package dev.surety.git;

import org.jspecify.annotations.Nullable;

/// What a tree holds at a path: git's six-digit mode and the object's id.
public record Entry(String mode, String id) {
  /// A file or a link, as opposed to a folder or a submodule.
  public boolean isBlob() {
    return isFile() || mode.equals("120000");
  }

  public boolean isFile() {
    return mode.startsWith("100");
  }

  public boolean isFolder() {
    return mode.equals("040000");
  }

  /// Written out, since linking a record's generated methods costs over 10 ms at every start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Entry entry && id.equals(entry.id) && mode.equals(entry.mode);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }
}
