-- Whether anyone but a GM has acted in this channel or its threads. One where nobody has is a GM's back room.
ALTER TABLE channels ADD COLUMN has_players INTEGER NOT NULL DEFAULT FALSE;

-- How many of the migrations in bot/store/shapes a table's JSON has been through. It takes the rest when next used.
ALTER TABLE tables ADD COLUMN shape INTEGER NOT NULL DEFAULT 0;

-- One row: the shape that the last Bacta to open this database writes. One that knows fewer refuses the database.
CREATE TABLE newest_shape (shape INTEGER NOT NULL);
INSERT INTO newest_shape VALUES (0);
