-- The agent runs that an open trial has sent to a cluster, so that its limits outlast the client.
CREATE TABLE cluster_runs (
  trial TEXT NOT NULL,
  key TEXT NOT NULL,
  unit TEXT, -- null once the result is back
  cost_usd REAL,
  PRIMARY KEY (trial, key)
);
