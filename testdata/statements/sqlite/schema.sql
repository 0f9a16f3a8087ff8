PRAGMA foreign_keys = ON;
CREATE TABLE authors (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, facts TEXT, "end" TEXT);
CREATE TABLE books (id INTEGER NOT NULL PRIMARY KEY, author_id INTEGER NOT NULL REFERENCES authors (id), title TEXT NOT NULL, price REAL, gross REAL AS (price * 1.2));
CREATE VIEW totals AS SELECT author_id, count(*), sum(price) total FROM books GROUP BY 1;
CREATE TRIGGER books_log AFTER UPDATE OF price ON books WHEN new.price <> old.price BEGIN
    UPDATE authors SET facts = CASE WHEN new.price > 1 THEN 'dear' END WHERE id = new.author_id;
    SELECT RAISE(ABORT, 'free') WHERE new.price = 0;
END;
CREATE TRIGGER authors_log AFTER DELETE ON authors BEGIN
    DELETE FROM books WHERE author_id = old.number; -- want sql/unknown-column
END;
