-- Times are Unix milliseconds. Tables are facts unless marked as derived.

-- The web, shared by all topics.

CREATE TABLE hosts (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE, -- with the port, unless it is the default
    resting_until INTEGER      -- as its last Retry-After asked
);

CREATE TABLE urls (
    id          INTEGER PRIMARY KEY,
    key         TEXT NOT NULL UNIQUE, -- parameters sorted
    spelling    TEXT,                 -- as first seen, when that differs from the key
    url         TEXT NOT NULL GENERATED ALWAYS AS (coalesce(spelling, key)),
    host_id     INTEGER NOT NULL REFERENCES hosts,
    redirect_id INTEGER REFERENCES urls,
    image_id    INTEGER REFERENCES images, -- what it serves, through any redirects
    etag        TEXT NOT NULL DEFAULT '',
    modified    TEXT NOT NULL DEFAULT '',  -- the Last-Modified header
    checked_at  INTEGER,
    failures    INTEGER NOT NULL DEFAULT 0, -- rechecks failed in a row
    dead        INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX urls_by_image ON urls (image_id) WHERE image_id IS NOT NULL;
CREATE INDEX urls_by_redirect ON urls (redirect_id) WHERE redirect_id IS NOT NULL;

CREATE TABLE pages (
    id    INTEGER PRIMARY KEY REFERENCES urls,
    title TEXT NOT NULL,
    meta  TEXT NOT NULL
);

CREATE TABLE links (
    to_id        INTEGER NOT NULL REFERENCES urls,
    from_id      INTEGER NOT NULL REFERENCES pages,
    anchor       TEXT NOT NULL,
    thumbnail_id INTEGER REFERENCES urls,
    section      INTEGER NOT NULL, -- equal for links in the same place of a template
    position     INTEGER NOT NULL DEFAULT 0, -- among the links of its page
    PRIMARY KEY (to_id, from_id)
) WITHOUT ROWID;

CREATE TABLE occurrences (
    id      INTEGER PRIMARY KEY,
    url_id  INTEGER NOT NULL REFERENCES urls,
    page_id INTEGER REFERENCES pages, -- NULL for a row of a URL list
    link_id INTEGER REFERENCES urls,  -- the link around the picture
    tag     TEXT NOT NULL,            -- img, link, meta, css, sitemap or list
    caption TEXT NOT NULL,
    alt     TEXT NOT NULL,
    anchor  TEXT NOT NULL,
    cell    TEXT NOT NULL,
    nearby  TEXT NOT NULL,
    license TEXT NOT NULL,
    author  TEXT NOT NULL
);
CREATE UNIQUE INDEX occurrences_by_url ON occurrences (url_id, coalesce(page_id, 0));
CREATE INDEX occurrences_by_page ON occurrences (page_id);
CREATE INDEX occurrences_by_link ON occurrences (link_id) WHERE link_id IS NOT NULL;

-- Pictures: one row per distinct content. Rows are never deleted, so ids only grow.

CREATE TABLE images (
    id          INTEGER PRIMARY KEY,
    sha256      TEXT NOT NULL UNIQUE,
    format      TEXT NOT NULL,
    width       INTEGER NOT NULL,
    height      INTEGER NOT NULL,
    bytes       INTEGER NOT NULL,
    url_id      INTEGER REFERENCES urls,   -- where it was first fetched
    page_id     INTEGER REFERENCES pages,  -- the page that showed it then
    source      TEXT NOT NULL DEFAULT '',  -- the file it was added from
    kept        INTEGER NOT NULL DEFAULT 0, -- the original is on disk
    -- 'example' is known only to topics; 'placeholder' and 'deleted' remain so as not to come back.
    state       TEXT NOT NULL CHECK (state IN ('listed', 'example', 'placeholder', 'deleted')),
    stored_at   INTEGER NOT NULL,
    taken_at    INTEGER,
    title       TEXT NOT NULL DEFAULT '',
    description TEXT NOT NULL DEFAULT '',
    tags        TEXT NOT NULL DEFAULT '[]', -- JSON
    group_id    INTEGER NOT NULL            -- derived
);
CREATE INDEX images_by_group ON images (group_id);

CREATE TABLE thumbnails (
    image_id INTEGER PRIMARY KEY REFERENCES images,
    jpeg     BLOB NOT NULL
);

CREATE TABLE looks ( -- derived
    image_id INTEGER PRIMARY KEY REFERENCES images,
    hash     INTEGER NOT NULL,
    detail   BLOB,
    palette  BLOB -- red, green, blue and share in 255ths, for each swatch
);

CREATE TABLE hash_bands ( -- derived
    band     INTEGER NOT NULL, -- position << 16 | those bits of the hash
    image_id INTEGER NOT NULL,
    hash     INTEGER NOT NULL,
    PRIMARY KEY (band, image_id)
) WITHOUT ROWID;

CREATE TABLE descriptors ( -- derived
    id               INTEGER PRIMARY KEY AUTOINCREMENT,
    name             TEXT NOT NULL,
    version          TEXT NOT NULL,
    embedded_through INTEGER NOT NULL DEFAULT 0, -- images up to this id have vectors
    space_version    INTEGER NOT NULL DEFAULT 0,
    space_size       INTEGER NOT NULL DEFAULT 0, -- the last image id when it was fitted
    space            BLOB,
    UNIQUE (name, version)
);

CREATE TABLE vectors ( -- derived
    descriptor_id INTEGER NOT NULL REFERENCES descriptors ON DELETE CASCADE,
    image_id      INTEGER NOT NULL REFERENCES images,
    data          BLOB NOT NULL, -- little-endian float32
    UNIQUE (descriptor_id, image_id)
);

-- Topics.

CREATE TABLE topics (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    name              TEXT NOT NULL UNIQUE COLLATE NOCASE,
    descriptor        TEXT NOT NULL,
    words             TEXT NOT NULL DEFAULT '',
    threshold         REAL, -- NULL leaves it to the model
    min_size          INTEGER NOT NULL DEFAULT 0,
    settings          TEXT NOT NULL DEFAULT '{}', -- JSON: what a crawl remembers
    revision          INTEGER NOT NULL DEFAULT 1, -- of labels, words and descriptor
    steering_revision INTEGER NOT NULL DEFAULT 0, -- of seeds and blocked hosts
    pause_requests    INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE labels (
    topic_id    INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    image_id    INTEGER NOT NULL REFERENCES images,
    liked       INTEGER NOT NULL,
    labelled_at INTEGER NOT NULL,
    example     TEXT NOT NULL DEFAULT '', -- the file's name, when given as an example
    PRIMARY KEY (topic_id, image_id)
) WITHOUT ROWID;

CREATE TABLE models ( -- derived
    topic_id       INTEGER PRIMARY KEY REFERENCES topics ON DELETE CASCADE,
    version        INTEGER NOT NULL,
    revision       INTEGER NOT NULL, -- the topic's, when fitted
    descriptor_id  INTEGER NOT NULL,
    size           INTEGER NOT NULL, -- the last image id, when fitted
    threshold      REAL NOT NULL,
    scored_through INTEGER NOT NULL DEFAULT 0 -- images up to this id have its scores
);

CREATE TABLE model_data ( -- derived; apart, since it is large and models rows change often
    topic_id INTEGER PRIMARY KEY REFERENCES topics ON DELETE CASCADE,
    data     BLOB NOT NULL
);

CREATE TABLE scores ( -- derived
    topic_id      INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    image_id      INTEGER NOT NULL REFERENCES images,
    score         REAL NOT NULL,
    model_version INTEGER NOT NULL,
    PRIMARY KEY (topic_id, image_id)
) WITHOUT ROWID;

-- The one definition of what a topic accepts. A label overrides the score.
CREATE VIEW verdicts AS
SELECT s.topic_id, s.image_id, i.group_id, l.liked,
       coalesce(l.liked, s.score) AS score,
       coalesce(l.liked, s.score >= coalesce(t.threshold, m.threshold)) AS on_topic,
       coalesce(l.liked, s.score >= coalesce(t.threshold, m.threshold)
                         AND min(i.width, i.height) >= t.min_size) AS accepted
FROM scores s
CROSS JOIN images i ON i.id = s.image_id AND i.state = 'listed'
JOIN topics t ON t.id = s.topic_id
JOIN models m ON m.topic_id = s.topic_id
LEFT JOIN labels l ON l.topic_id = s.topic_id AND l.image_id = s.image_id;

-- Crawls.

CREATE TABLE seeds (
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    url      TEXT NOT NULL,
    typed    INTEGER NOT NULL, -- 0 for the target of a seed's redirect
    UNIQUE (topic_id, url)
);

CREATE TABLE blocked_hosts (
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    host     TEXT NOT NULL,
    PRIMARY KEY (topic_id, host)
) WITHOUT ROWID;

-- Every URL that a topic's crawl has met. There is no "claimed" state: a claim
-- raises attempts and strikes, and moves due.
CREATE TABLE queue (
    topic_id   INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    url_id     INTEGER NOT NULL REFERENCES urls,
    host_id    INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    via_id     INTEGER, -- the page or sitemap that first led here
    depth      INTEGER NOT NULL,
    hops       INTEGER NOT NULL, -- redirects so far
    priority   REAL NOT NULL,
    due        INTEGER NOT NULL DEFAULT 0,
    attempts   INTEGER NOT NULL DEFAULT 0,
    strikes    INTEGER NOT NULL DEFAULT 0, -- claims in a row that never reported back
    revisit    INTEGER NOT NULL DEFAULT 0, -- it was fetched before, and waits for a recheck
    outcome    TEXT NOT NULL,              -- '' while waiting
    reason     TEXT NOT NULL,
    detail     TEXT NOT NULL,
    visited_at INTEGER,
    relevance  REAL,    -- of a fetched page, from its pictures
    distance   INTEGER, -- links from a relevant page or a seed
    PRIMARY KEY (topic_id, url_id)
) WITHOUT ROWID;
CREATE INDEX queue_waiting ON queue (topic_id, host_id, priority DESC, url_id) WHERE outcome = '';

CREATE TABLE patterns ( -- derived
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    pattern  TEXT NOT NULL,
    barren   INTEGER NOT NULL, -- pages in a row without a new picture
    PRIMARY KEY (topic_id, pattern)
) WITHOUT ROWID;

CREATE TABLE runs (
    id         INTEGER PRIMARY KEY,
    topic_id   INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    started_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    progress   TEXT NOT NULL DEFAULT '{}' -- JSON: the run's latest counters
);

-- Pictures whose text has changed since it was indexed. Triggers fill it, so
-- that no writer can forget.

CREATE TABLE unindexed (image_id INTEGER PRIMARY KEY); -- derived

CREATE TRIGGER image_added AFTER INSERT ON images BEGIN
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER image_edited AFTER UPDATE OF state, source, title, description, tags ON images BEGIN
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER url_resolved AFTER UPDATE OF image_id ON urls WHEN new.image_id IS NOT old.image_id BEGIN
    INSERT INTO unindexed SELECT id FROM images WHERE id IN (new.image_id, old.image_id) ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER occurrence_added AFTER INSERT ON occurrences BEGIN
    INSERT INTO unindexed SELECT image_id FROM urls WHERE id = new.url_id AND image_id IS NOT NULL
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER occurrence_changed AFTER UPDATE ON occurrences BEGIN
    INSERT INTO unindexed SELECT image_id FROM urls WHERE id = new.url_id AND image_id IS NOT NULL
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER page_added AFTER INSERT ON pages BEGIN
    INSERT INTO unindexed
    SELECT u.image_id FROM occurrences o JOIN urls u ON u.id = o.url_id
    WHERE o.link_id = new.id AND u.image_id IS NOT NULL
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER page_changed AFTER UPDATE ON pages BEGIN
    INSERT INTO unindexed
    SELECT u.image_id FROM occurrences o JOIN urls u ON u.id = o.url_id
    WHERE (o.page_id = new.id OR o.link_id = new.id) AND u.image_id IS NOT NULL
    ON CONFLICT DO NOTHING;
END;

-- Only a page's first 16 links count, or every menu would reindex the whole site.
CREATE TRIGGER link_added AFTER INSERT ON links
WHEN new.anchor != '' AND NOT EXISTS (SELECT 1 FROM links WHERE to_id = new.to_id LIMIT 1 OFFSET 16) BEGIN
    INSERT INTO unindexed
    SELECT u.image_id FROM occurrences o JOIN urls u ON u.id = o.url_id
    WHERE (o.page_id = new.to_id OR o.link_id = new.to_id) AND u.image_id IS NOT NULL
    ON CONFLICT DO NOTHING;
END;
