-- The ticket board. `json` is the ticket, as beads would write it. The other columns and the two
-- tables after it are copied out of it, for queries.
CREATE TABLE tickets (
  id TEXT NOT NULL UNIQUE,
  status TEXT NOT NULL,
  priority INTEGER NOT NULL,
  type TEXT NOT NULL,
  assignee TEXT NOT NULL,
  -- Microseconds since 1970, or 0.
  created INTEGER NOT NULL,
  deferred INTEGER NOT NULL,
  -- 0 for what is never offered as work, such as a pinned note or a message.
  workable INTEGER NOT NULL,
  title TEXT NOT NULL,
  json TEXT NOT NULL
);
CREATE INDEX tickets_in_order ON tickets (priority, created DESC, id, status);
-- The last three columns let a search read the index alone.
CREATE INDEX tickets_by_status ON tickets (status, priority, created DESC, id, type, assignee, title);

CREATE TABLE ticket_links (
  ticket TEXT NOT NULL,
  target TEXT NOT NULL,
  type TEXT NOT NULL,
  any_child INTEGER NOT NULL,
  PRIMARY KEY (ticket, target, type)
) WITHOUT ROWID;
CREATE INDEX ticket_links_by_target ON ticket_links (target, type);

CREATE TABLE ticket_labels (
  ticket TEXT NOT NULL,
  label TEXT NOT NULL,
  PRIMARY KEY (ticket, label)
) WITHOUT ROWID;
CREATE INDEX ticket_labels_by_label ON ticket_labels (label);

-- Imported lines that are not tickets, such as beads' memories. They are kept for export.
CREATE TABLE ticket_extras (key TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
