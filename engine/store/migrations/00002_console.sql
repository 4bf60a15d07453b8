-- +goose Up
-- What the console browses by. Every row names its channel, so that an
-- audience can narrow later, and none but a turn holds anything that people wrote.

CREATE TABLE listings (
  position  BIGINT PRIMARY KEY, -- the finding's
  published BIGINT NOT NULL,    -- when its card first appeared
  tags      TEXT NOT NULL       -- a JSON copy of its rows in tags
);

-- The ways to find a finding.
CREATE TABLE tags (
  kind     TEXT NOT NULL,
  label    TEXT NOT NULL,
  position BIGINT NOT NULL,
  channel  TEXT NOT NULL,
  PRIMARY KEY (kind, label, position, channel)
);
CREATE INDEX tags_by_channel ON tags (channel, kind, label, position);

-- Running totals, so that no page counts rows.
CREATE TABLE counters (
  kind    TEXT NOT NULL,
  day     BIGINT NOT NULL, -- days since the Unix epoch, or 0 for all time
  label   TEXT NOT NULL,
  channel TEXT NOT NULL,
  total   BIGINT NOT NULL,
  PRIMARY KEY (kind, day, label, channel)
);

CREATE TABLE run_listings (
  id       TEXT PRIMARY KEY,
  position BIGINT NOT NULL UNIQUE,
  channel  TEXT NOT NULL,
  thread   TEXT NOT NULL,
  checker  TEXT NOT NULL,
  verdict  TEXT NOT NULL,
  at       BIGINT NOT NULL
);
CREATE INDEX run_listings_by_checker ON run_listings (checker, position, verdict, channel);
CREATE INDEX run_listings_by_verdict ON run_listings (verdict, position, checker, channel);

-- The documents that reviews have read, by the messages that carried them.
CREATE TABLE readings (
  position BIGINT PRIMARY KEY,
  channel  TEXT NOT NULL,
  message  TEXT NOT NULL,
  sha256   TEXT NOT NULL,
  UNIQUE (message, sha256)
);

-- The messages that led to a card, or made one stale.
CREATE TABLE answered (
  message TEXT PRIMARY KEY
);

-- The conversations that are held in the console, where no chat service keeps them.
CREATE TABLE turns (
  position     BIGINT PRIMARY KEY,
  conversation TEXT NOT NULL,
  name         TEXT NOT NULL,
  body         TEXT NOT NULL,
  UNIQUE (conversation, name)
);

-- The channels of those that have been put away.
CREATE TABLE archived (
  channel TEXT PRIMARY KEY
);
