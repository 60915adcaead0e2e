-- A descriptor's row holds its PCA space, all of which was copied whenever a vector was counted there.
CREATE TABLE vector_counts (
    descriptor_id INTEGER PRIMARY KEY REFERENCES descriptors ON DELETE CASCADE,
    described     INTEGER NOT NULL
);
INSERT INTO vector_counts SELECT id, described FROM descriptors;

DROP TRIGGER vector_added;
DROP TRIGGER vector_removed;
ALTER TABLE descriptors DROP COLUMN described;

CREATE TRIGGER vector_added AFTER INSERT ON vectors BEGIN
    INSERT INTO vector_counts VALUES (new.descriptor_id, 1) ON CONFLICT DO UPDATE SET described = described + 1;
END;

CREATE TRIGGER vector_removed AFTER DELETE ON vectors BEGIN
    UPDATE vector_counts SET described = described - 1 WHERE descriptor_id = old.descriptor_id;
END;
