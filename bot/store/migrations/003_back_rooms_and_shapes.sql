-- Whether anyone but a GM has acted in this channel or its threads. One where nobody has is a GM's back room.
ALTER TABLE channels ADD COLUMN has_players INTEGER NOT NULL DEFAULT FALSE;

-- How many of the migrations in bot/store/shapes a table's JSON has been through. It takes the rest when next used.
ALTER TABLE tables ADD COLUMN shape INTEGER NOT NULL DEFAULT 0;

-- One row: the shape that the last Bacta to open this database writes. One that knows fewer refuses the database.
CREATE TABLE newest_shape (shape INTEGER NOT NULL);
INSERT INTO newest_shape VALUES (0);

-- The public messages that show each action, so that they can be redrawn when it is taken back. `parent` is a thread's
-- channel. `view` and `view_id` say what the message was drawn from. A row goes with its action.
CREATE TABLE cards (
    table_id INTEGER NOT NULL,
    action INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    parent INTEGER,
    message INTEGER NOT NULL,
    view TEXT NOT NULL,
    view_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, action, message),
    FOREIGN KEY (table_id, action) REFERENCES actions (table_id, number) ON DELETE CASCADE
) WITHOUT ROWID;

-- The 50 is `cards.ROW_BYTES`.
CREATE TRIGGER count_new_card AFTER INSERT ON cards
BEGIN UPDATE tables SET size = size + 50 WHERE id = new.table_id; END;
CREATE TRIGGER count_deleted_card AFTER DELETE ON cards
BEGIN UPDATE tables SET size = size - 50 WHERE id = old.table_id; END;

-- What a table with `remind` is waiting for, and when to do something about it. `due` is in Unix seconds, and null
-- once nothing is left to do. `awaits` tells one wait from the next. `unattended` is JSON: see `timers.Timer`.
CREATE TABLE timers (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    parent INTEGER,
    awaits TEXT NOT NULL,
    due INTEGER,
    has_reminded INTEGER NOT NULL,
    unattended TEXT NOT NULL
);
CREATE INDEX timers_due ON timers (due) WHERE due NOTNULL;

-- A character's form that is open, or was refused and can be mended. `expires` is in Unix seconds.
CREATE TABLE forms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    body TEXT NOT NULL
);
