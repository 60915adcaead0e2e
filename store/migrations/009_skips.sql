-- A skipped picture stays in the backlog, but nothing waits for it: cheap evidence
-- makes it so unlikely that the costly descriptor is not run on it.
ALTER TABLE backlog ADD COLUMN skipped INTEGER NOT NULL DEFAULT 0;
DROP INDEX backlog_by_guess;
CREATE INDEX backlog_by_guess ON backlog (topic_id, skipped, guess DESC, image_id);

-- Whoever has it described after all, it then leaves the backlog like any other.
CREATE TRIGGER skipped_scored AFTER INSERT ON scores BEGIN
    UPDATE backlog SET skipped = 0 WHERE topic_id = new.topic_id AND image_id = new.image_id AND skipped;
END;

-- What a topic was when its skips were last found to hold.
CREATE TABLE skip_grounds ( -- derived
    topic_id      INTEGER PRIMARY KEY REFERENCES topics ON DELETE CASCADE,
    descriptor_id INTEGER NOT NULL,
    about         TEXT NOT NULL,
    not_about     TEXT NOT NULL,
    revision      INTEGER NOT NULL,
    threshold     REAL NOT NULL
);

-- A skipped picture holds scored_through back for good, so this tells caches of later scores.
ALTER TABLE models ADD COLUMN scorings INTEGER NOT NULL DEFAULT 0;
