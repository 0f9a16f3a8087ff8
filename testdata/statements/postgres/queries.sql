SELECT author_id, title AS end FROM books ORDER BY author_id, price DESC NULLS LAST LIMIT ALL OFFSET 1 FOR UPDATE OF books SKIP LOCKED;
SELECT DISTINCT ON (author_id) title FROM books FETCH FIRST 2 ROWS ONLY;
SELECT facts #>> '{a,b}', tags[1:2], tags @> ARRAY['a'], facts ? 'k', name ~* 'x', born_on::timestamp with time zone FROM ONLY authors;
SELECT row_to_json(a), a.ctid, current_date - born_on, date '2020-01-01', trim(BOTH 'x' FROM name), substring(name FROM 1 FOR 2), position('a' IN name) FROM authors a;
SELECT string_agg(title, ',' ORDER BY title) FILTER (WHERE in_print IS NOT FALSE), percentile_cont(0.5) WITHIN GROUP (ORDER BY price) FROM books;
SELECT sum(price) OVER w, rank() OVER (w ORDER BY id) FROM books WINDOW w AS (PARTITION BY author_id);
WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i AS value FROM n;
WITH books AS MATERIALIZED (SELECT title AS value FROM books) SELECT max(value) FROM books;
WITH gone AS (DELETE FROM books b USING authors a WHERE a.id = b.author_id RETURNING b.title) INSERT INTO authors (name) SELECT title FROM gone ON CONFLICT DO NOTHING;
INSERT INTO authors AS a (name) VALUES (E'it\'s') ON CONFLICT (name) WHERE id > 0 DO UPDATE SET (mood, tags) = (excluded.mood, a.tags) WHERE a.id > 1 RETURNING *;
INSERT INTO authors VALUES (DEFAULT, $$a;b$$);
UPDATE books b SET price = v.price FROM (VALUES (1, 2.5)) AS v (id, price) WHERE v.id = b.id;
MERGE INTO books b USING authors a ON a.id = b.author_id WHEN MATCHED THEN DO NOTHING WHEN NOT MATCHED THEN INSERT (author_id, title) VALUES (id, name);
SELECT t.tag, t.n, r.x, column1 FROM authors, unnest(tags) WITH ORDINALITY t (tag, n), jsonb_to_record(facts) AS r (x int), (VALUES (1)) v;
SELECT id, title, lower, "Cost", "penName" FROM shelf NATURAL JOIN authors WHERE id = ANY (ARRAY(SELECT 1)) AND name NOT ILIKE 'a' AND name SIMILAR TO 'b';
SELECT 1 FROM authors WHERE born_on < 'today' AND mood = 'calm' AND id BETWEEN SYMMETRIC 1 AND 2 AND name IS DISTINCT FROM "penName";
SELECT tag, n.n, key, e.value, e, k FROM authors, unnest(tags) tag, generate_series(1, 2) n, jsonb_each(facts) j, jsonb_array_elements(facts) e, json_each_text(NULL) t (k);
SELECT U&'d\0061t', x.n FROM ROWS FROM (generate_series(1, 2)) x (n);
UPDATE books SET price = 1 FROM shelf s JOIN authors a ON a.name = title;
CREATE TEMP TABLE recent AS SELECT id FROM books;
SELECT id FROM recent;
CALL reprice(factor => 2);
SELECT make_interval(days := id) FROM books;
SELECT title FROM recent; -- want sql/unknown-column
SELECT label FROM authors, unnest(tags) tag, generate_series(1, 2) n, jsonb_each(facts); -- want sql/unknown-column
SELECT penName FROM authors; -- want sql/unknown-column
SELECT cost FROM shelf; -- want sql/unknown-column
SELECT b.title FROM books; -- want sql/unknown-table
SELECT price AS cost FROM books WHERE cost > 1; -- want sql/unknown-column
SELECT 1 FROM authors WHERE name = 1; -- want sql/type-mismatch
SELECT 1 FROM authors WHERE token = name; -- want sql/type-mismatch
SELECT 1 FROM authors WHERE mood = 'tame'; -- want sql/type-mismatch
SELECT 1 FROM books WHERE in_print = 1; -- want sql/type-mismatch
SELECT 1 FROM books JOIN authors USING (title); -- want sql/unknown-column
INSERT INTO books (title) VALUES ('x'); -- want sql/missing-required-column
INSERT INTO books VALUES (1, 1, 'x', 1, true, 6); -- want sql/insert-count
INSERT INTO authors (name) VALUES ('x') ON CONFLICT (name) DO UPDATE SET mood = excluded.temper; -- want sql/unknown-column
INSERT INTO authors (name) VALUES ('x') ON CONFLICT (nick) DO NOTHING; -- want sql/unknown-column
CALL reprice(rate => 2); -- want sql/unknown-parameter
CALL restock(); -- want sql/unknown-procedure
SELECT name, FROM authors; -- want sql/syntax
SELECT id FROM books WHERE in_print = title LIKE 'a%' AND id BETWEEN 1 AND 2 AND in_print = true;
SELECT '1'::interval day to second, double precision '1' FROM @extschema@.settings, :"schema".other ORDER BY %order%;
UPDATE books SET title = price;
UPDATE books SET in_print = 1; -- want sql/type-mismatch
UPDATE authors SET mood = 'glum'; -- want sql/type-mismatch
SELECT id FROM books WHERE id = true; -- want sql/type-mismatch
UPDATE books SET books.price = 1; -- want sql/unknown-column
SELECT count(*) AS total FROM books HAVING total > 1; -- want sql/unknown-column
SELECT id FROM books UNION SELECT id FROM authors ORDER BY title; -- want sql/unknown-column
SELECT s.title FROM (SELECT id, 1 FROM books) s; -- want sql/unknown-column
COPY (SELECT pages FROM books) TO STDOUT; -- want sql/unknown-column
INSERT INTO authors (name) VALUES ('x') ON CONFLICT (name) DO UPDATE SET name = name || '!'; -- want sql/ambiguous-column
INSERT INTO books VALUES (1, 1); -- want sql/missing-required-column
SELECT TOP 5 id FROM books; -- want sql/syntax
SELECT id FROM books LIMIT 1 ORDER BY id; -- want sql/syntax
SELECT shout FROM everyone(); -- want sql/unknown-column
SELECT a.shout, name FROM everyone() a;
SELECT low, head FROM pair(1) n, pair('a'::text) t;
