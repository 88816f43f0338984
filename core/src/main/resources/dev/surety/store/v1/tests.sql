-- Cached test runs. The key is a hash of the tree, the command and the environment.
CREATE TABLE test_runs (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  -- JSON, compressed with zlib.
  result BLOB NOT NULL
);
