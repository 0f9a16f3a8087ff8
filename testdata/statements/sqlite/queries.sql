SELECT price * 2 AS twice, [title], `id`, "no such column", _rowid_ FROM main.books WHERE twice > ?1 AND title NOT GLOB :pattern LIMIT 1, 2;
SELECT "count(*)", total, end FROM totals JOIN authors ON id = author_id WHERE name == 'x' COLLATE NOCASE AND facts NOTNULL AND facts ->> '$.a' IS NOT 1;
SELECT 1 FROM books b JOIN totals t ON t.author_id = a.id JOIN authors a ON a.id = b.author_id WHERE b.id = 'text';
WITH later AS (SELECT n FROM sooner), sooner (n) AS (VALUES (1)) SELECT n, key FROM later, json_each('[1]') ORDER BY n;
SELECT title FROM books NOT INDEXED UNION SELECT name FROM authors ORDER BY name;
REPLACE INTO books (author_id, title) VALUES (1, replace('a', 'b', 'c')) RETURNING id;
INSERT INTO books VALUES (NULL, 1, 'Tides', 2.5);
INSERT INTO authors (name) SELECT title FROM books WHERE true ON CONFLICT (name) DO UPDATE SET facts = excluded.facts;
UPDATE OR IGNORE books SET price = t.total FROM totals t WHERE t.author_id = books.author_id;
SELECT name FROM pragma_table_info('books');
SELECT pages FROM books; -- want sql/unknown-column
SELECT price FROM totals; -- want sql/unknown-column
SELECT j.name FROM json_each('[1]') j; -- want sql/unknown-column
SELECT id FROM books, authors; -- want sql/ambiguous-column
INSERT INTO books VALUES (NULL, 1, 'Tides', 2.5, 3); -- want sql/insert-count
UPDATE book SET price = 1; -- want sql/unknown-table
SELECT title FROM books WHERE price > AND id = 1; -- want sql/syntax
INSERT OR IGNORE INTO books (title) VALUES ('x');
SELECT 1 FROM books LEFT JOIN authors WHERE price IN ();
SELECT "count(*)", totals."count(*)" FROM totals;
SELECT title FROM books WHERE title ILIKE 'a'; -- want sql/syntax
