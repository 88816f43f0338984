-- The scheduler's attempts. `active` is 1 until nothing more can become of one.
CREATE TABLE attempts (
  ticket TEXT NOT NULL,
  number INTEGER NOT NULL,
  active INTEGER NOT NULL,
  changed_ms INTEGER NOT NULL,
  json TEXT NOT NULL,
  PRIMARY KEY (ticket, number)
);
CREATE UNIQUE INDEX attempts_one_at_a_time ON attempts (ticket) WHERE active;

-- The bug filed for each finding on a ticket's attempts, and the stage that last saw the finding.
CREATE TABLE finding_bugs (
  source TEXT NOT NULL,
  finding TEXT NOT NULL,
  stage TEXT NOT NULL,
  bug TEXT NOT NULL,
  PRIMARY KEY (source, finding)
);

-- A pause is over once its time has passed, whether or not its row is still here.
CREATE TABLE pauses (
  backend TEXT NOT NULL,
  cause TEXT NOT NULL,
  reason TEXT NOT NULL,
  until_ms INTEGER NOT NULL,
  since_ms INTEGER NOT NULL,
  PRIMARY KEY (backend, cause)
);

-- Builders' runs that changed nothing, until they are too old or the detector has fired on them.
CREATE TABLE empty_runs (
  backend TEXT NOT NULL,
  ticket TEXT NOT NULL,
  time_ms INTEGER NOT NULL,
  PRIMARY KEY (backend, ticket)
);

-- Uncommitted files of the main checkout. `committed` is the blob that HEAD has at the path.
CREATE TABLE drift (
  path TEXT PRIMARY KEY,
  committed TEXT NOT NULL,
  since_ms INTEGER NOT NULL,
  reported INTEGER NOT NULL
);

CREATE TABLE canaries_due (backend TEXT PRIMARY KEY, due_ms INTEGER NOT NULL);

-- A/B comparisons, and the judgement of each pair.
CREATE TABLE contests (id TEXT PRIMARY KEY, json TEXT NOT NULL, memo TEXT);
CREATE TABLE contest_reviews (ticket TEXT PRIMARY KEY, json TEXT NOT NULL);
