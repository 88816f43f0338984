-- The results of finished units of work, as JSON, so that no unit is done twice.
CREATE TABLE trial_units (
  key TEXT PRIMARY KEY,
  result TEXT NOT NULL
);

CREATE TABLE trials (
  id TEXT PRIMARY KEY,
  trial TEXT NOT NULL
);
