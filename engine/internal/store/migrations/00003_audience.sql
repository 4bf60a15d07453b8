-- Whether Rev has left a channel, and the ids of its guests with spaces between them.
ALTER TABLE channels ADD COLUMN has_left BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE channels ADD COLUMN guests TEXT NOT NULL DEFAULT '';

-- The channels to which Slack has given another id. Every other table has the first.
CREATE TABLE renumberings (
  first_id   TEXT PRIMARY KEY,
  current_id TEXT NOT NULL
);

-- When a claim was made, so that it can be pruned. It is 0 if that is not known.
ALTER TABLE claims ADD COLUMN at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX claims_by_time ON claims (at);

-- A store that has served a team has heard what was said up to its newest message.
INSERT INTO settings
SELECT 'caught_up', at || '' FROM messages
WHERE NOT deleted AND channel <> 'local' AND channel NOT LIKE 'console.%' AND EXISTS (SELECT 1 FROM settings WHERE name = 'team')
ORDER BY at DESC LIMIT 1;

-- What has happened that may bear on findings, with a row for each key that finds it.
CREATE TABLE changes (
  position BIGINT NOT NULL,
  filed    TEXT NOT NULL,
  at       BIGINT NOT NULL,
  body     TEXT NOT NULL,
  PRIMARY KEY (position, filed)
);
CREATE INDEX changes_by_key ON changes (filed, position);

-- The calculation graph of each standing finding. One from format 2 gets its own when it is next looked at.
CREATE TABLE graphs (
  finding TEXT PRIMARY KEY,
  version TEXT NOT NULL,
  heard   BIGINT NOT NULL, -- the position of the last change that it has heard
  build   TEXT NOT NULL,
  body    TEXT NOT NULL
);

-- Whether a finding's card may have yet to be shown as it stands.
ALTER TABLE findings ADD COLUMN is_due BOOLEAN NOT NULL DEFAULT TRUE;
CREATE INDEX findings_due ON findings (thread, position) WHERE is_due;

-- Deliveries that were acknowledged while the write lock was taken, on their way to the inbox.
-- On SQLite they are in a second file, and this table only carries them through a backup.
CREATE TABLE spool (
  position BIGINT NOT NULL, -- two replicas can take the same one
  line     TEXT NOT NULL,
  id       TEXT NOT NULL,
  swept    BOOLEAN NOT NULL,
  payload  BYTEA NOT NULL
);
CREATE INDEX spool_in_order ON spool (position);

-- What people have answered when Rev was unsure of a figure, for each thread whose card was.
CREATE TABLE answers (
  message TEXT NOT NULL,
  figure  TEXT NOT NULL, -- its place in the message
  thread  TEXT NOT NULL,
  channel TEXT NOT NULL, -- the message's
  body    TEXT NOT NULL,
  PRIMARY KEY (message, figure, thread)
);
CREATE INDEX answers_by_channel ON answers (channel);

-- How many of Rev's questions in a row each person has answered with No.
CREATE TABLE denials (
  person   TEXT PRIMARY KEY,
  in_a_row BIGINT NOT NULL
);
