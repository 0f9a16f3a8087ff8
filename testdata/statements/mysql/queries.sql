SELECT SQL_CALC_FOUND_ROWS 2nd_name, "text", 'it\'s', @total := id DIV 2, IF(id, 1, 2) AS 'flag' FROM authors USE INDEX (PRIMARY) HAVING flag > 0 LIMIT 1, 2; # a comment
SELECT GROUP_CONCAT(DISTINCT title ORDER BY title DESC SEPARATOR ', '), CAST(price AS UNSIGNED INTEGER), CONVERT(title USING utf8mb4), CONVERT(price, CHAR) FROM books GROUP BY price, title WITH ROLLUP;
SELECT born_on + INTERVAL id DAY, TIMESTAMPDIFF(YEAR, born_on, NOW()), EXTRACT(YEAR_MONTH FROM born_on) FROM authors WHERE name NOT REGEXP 'x' AND BINARY name <=> 'y' LOCK IN SHARE MODE;
SELECT heading FROM shelf STRAIGHT_JOIN authors WHERE MATCH (name) AGAINST ('x' IN BOOLEAN MODE) FOR UPDATE;
SELECT 1 FROM DUAL;
INSERT INTO authors (name) VALUE ('a') ON DUPLICATE KEY UPDATE mood = VALUES(mood), born_on = NULL;
INSERT INTO authors SET name = 'b';
INSERT IGNORE INTO books (title) VALUES ('no author');
UPDATE books b JOIN authors a ON a.id = b.author_id SET b.price = 1, mood = 'wild' WHERE name = 'a';
DELETE b, a FROM books b JOIN authors a ON a.id = b.author_id;
DELETE FROM b USING books b JOIN authors a ON a.id = b.author_id;
DELETE FROM books ORDER BY price LIMIT 1;
CALL reprice(1.1, @changed);
CREATE TEMPORARY TABLE recent SELECT id FROM books;
SELECT title FROM recent; -- want sql/unknown-column
SELECT title FROM shelf; -- want sql/unknown-column
UPDATE books b JOIN authors a ON a.id = b.author_id SET id = 1; -- want sql/ambiguous-column
INSERT INTO books SET title = 'x'; -- want sql/missing-required-column
INSERT INTO books VALUES (1, 1, 'x'); -- want sql/insert-count
INSERT INTO authors (name) VALUES ('a') ON DUPLICATE KEY UPDATE temper = 1; -- want sql/unknown-column
CALL reprice(1, @changed, 3); -- want sql/unknown-parameter
DELETE FROM loans; -- want sql/unknown-table
SELECT 1 FROM books JOIN authors WHERE name SOUNDS LIKE title;
SELECT `sum(price)` FROM worth;
INSERT IGNORE INTO books (title) VALUES ('x');
INSERT IGNORE INTO books (title) VALUES ('x', 1); -- want sql/insert-count
INSERT INTO authors (name, mood) VALUES ('a', 'glum'); -- want sql/type-mismatch
INSERT INTO books VALUES (); -- want sql/missing-required-column
SET @most = (SELECT max(pages) FROM books); -- want sql/unknown-column
SELECT 1 FROM books LEFT JOIN authors; -- want sql/syntax
INSERT INTO authors (name) VALUES ('a') ON CONFLICT DO NOTHING; -- want sql/syntax
