-- Agent runs. A row has no outcome while its process is at work on it.
CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  agent TEXT NOT NULL,
  backend TEXT NOT NULL,
  role TEXT NOT NULL,
  trial TEXT,
  ticket TEXT,
  started_ms INTEGER NOT NULL,
  process INTEGER NOT NULL,
  open_network INTEGER NOT NULL,
  outcome TEXT,
  outage INTEGER,
  model TEXT,
  version TEXT,
  input_tokens INTEGER,
  output_tokens INTEGER,
  cost_usd REAL,
  notional_cost INTEGER,
  duration_ms INTEGER,
  json TEXT
);
CREATE INDEX runs_by_time ON runs (started_ms);
CREATE INDEX runs_by_agent ON runs (agent, started_ms);
-- Holds all that the daily totals read, in their order.
CREATE INDEX runs_by_day ON runs (agent, started_ms / 86400000, started_ms, outcome, outage,
  cost_usd, notional_cost, input_tokens, output_tokens, open_network);
CREATE INDEX runs_by_trial ON runs (trial) WHERE trial IS NOT NULL;
CREATE INDEX runs_by_ticket ON runs (ticket) WHERE ticket IS NOT NULL;
CREATE INDEX runs_unfinished ON runs (process) WHERE outcome IS NULL;

-- Each agent's latest canary results, and its last pass however old.
CREATE TABLE canaries (
  id INTEGER PRIMARY KEY,
  agent TEXT NOT NULL,
  passed INTEGER NOT NULL,
  json TEXT NOT NULL
);
