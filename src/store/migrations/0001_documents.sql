CREATE TABLE documents (
    key TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    shelf TEXT,
    touched BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX documents_by_shelf ON documents (shelf, touched) WHERE shelf IS NOT NULL;

CREATE TABLE mentions (
    key TEXT NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (key, person)
);
CREATE INDEX mentions_by_person ON mentions (person);

CREATE TABLE receipts (
    id TEXT PRIMARY KEY,
    created BIGINT NOT NULL,
    people TEXT NOT NULL,
    reply TEXT NOT NULL
);
CREATE INDEX receipts_by_age ON receipts (created);
