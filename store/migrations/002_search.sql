-- Search. The blobs' formats belong to internal/search.

CREATE TABLE search_state ( -- derived; one row
    format TEXT NOT NULL,    -- of the text index
    serial INTEGER NOT NULL, -- counts every time that a picture was indexed
    epoch  INTEGER NOT NULL  -- random; caches of another epoch are void
);
INSERT INTO search_state VALUES ('', 0, random());

-- Pictures taken from unindexed and not yet in a segment. One that changes
-- meanwhile is in both tables, and so is indexed again.
CREATE TABLE indexing (image_id INTEGER PRIMARY KEY); -- derived

CREATE TABLE segments ( -- derived
    last  INTEGER PRIMARY KEY, -- it covers the serials from first to last
    first INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    cards BLOB NOT NULL
);

CREATE TABLE term_blocks ( -- derived
    segment   INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
    last_term TEXT NOT NULL,
    data      BLOB NOT NULL,
    UNIQUE (segment, last_term)
);

CREATE TABLE search_models ( -- derived
    name  TEXT PRIMARY KEY,
    stamp INTEGER NOT NULL, -- random; changes with the data
    data  BLOB NOT NULL
);

CREATE TABLE clicks (
    query      TEXT NOT NULL, -- its terms
    image_id   INTEGER NOT NULL REFERENCES images,
    position   INTEGER NOT NULL, -- from 1
    clicked_at INTEGER NOT NULL
);
CREATE INDEX clicks_by_query ON clicks (query, clicked_at);

CREATE TRIGGER image_regrouped AFTER UPDATE OF group_id ON images WHEN new.group_id != old.group_id BEGIN
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER url_died AFTER UPDATE OF dead ON urls WHEN new.dead != old.dead AND new.image_id IS NOT NULL BEGIN
    INSERT INTO unindexed VALUES (new.image_id) ON CONFLICT DO NOTHING;
END;

-- Caches of vectors only grow at their end, and this one belongs in the middle.
CREATE TRIGGER image_restored AFTER UPDATE OF state ON images
WHEN old.state IN ('placeholder', 'deleted') AND new.state IN ('listed', 'example') BEGIN
    UPDATE search_state SET epoch = random();
END;
