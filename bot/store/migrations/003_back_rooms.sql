-- Whether anyone but a GM has acted in this channel or its threads. One where nobody has is a GM's back room.
ALTER TABLE channels ADD COLUMN has_players INTEGER NOT NULL DEFAULT FALSE;
