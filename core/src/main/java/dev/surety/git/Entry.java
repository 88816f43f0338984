package dev.surety.git;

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
}
