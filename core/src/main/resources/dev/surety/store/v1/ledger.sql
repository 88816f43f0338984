-- The ledger.
CREATE TABLE ledger_chains (
  chain TEXT PRIMARY KEY,
  length INTEGER NOT NULL DEFAULT 0,
  head TEXT NOT NULL DEFAULT '',
  -- Records up to this one were verified and have not been written to since.
  checked INTEGER NOT NULL DEFAULT 0,
  -- The place of the clone that appends to this chain. Empty for a chain that came by sync.
  home TEXT NOT NULL DEFAULT '',
  -- The last commit of the chain's ref that agreed with this copy.
  synced TEXT NOT NULL DEFAULT '',
  -- What was wrong with the remote's copy at the last sync, and in which record.
  fault TEXT NOT NULL DEFAULT '',
  fault_seq INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE ledger_records (
  chain TEXT NOT NULL,
  seq INTEGER NOT NULL,
  prev TEXT NOT NULL,
  -- Microseconds since 1970.
  time INTEGER NOT NULL,
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  actor TEXT NOT NULL,
  signature TEXT NOT NULL,
  hash TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (chain, seq)
);
CREATE INDEX ledger_by_subject ON ledger_records (subject, kind, time);
CREATE INDEX ledger_by_kind ON ledger_records (kind, time);
CREATE INDEX ledger_by_time ON ledger_records (time, chain, seq);

CREATE TRIGGER ledger_inserted AFTER INSERT ON ledger_records BEGIN
  UPDATE ledger_chains SET checked = 0 WHERE chain = new.chain AND checked >= new.seq;
END;
CREATE TRIGGER ledger_updated AFTER UPDATE ON ledger_records BEGIN
  UPDATE ledger_chains SET checked = 0 WHERE chain IN (old.chain, new.chain);
END;
CREATE TRIGGER ledger_deleted AFTER DELETE ON ledger_records BEGIN
  UPDATE ledger_chains SET checked = 0 WHERE chain = old.chain;
END;
