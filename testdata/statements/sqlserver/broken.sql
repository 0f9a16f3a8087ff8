SELECT Nme FROM dbo.Authors; -- want sql/unknown-column
SELECT Authors.Name FROM dbo.Authors a; -- want sql/unknown-column
SELECT x.* FROM dbo.Authors a; -- want sql/unknown-column
SELECT Id FROM Audit.Authors; -- want sql/unknown-table
SELECT Title FROM dbo.Cheap; -- want sql/unknown-column
SELECT Price FROM dbo.BooksOf(1); -- want sql/unknown-column
SELECT Figure FROM dbo.Digits(); -- want sql/unknown-column
SELECT 1 FROM dbo.BooksBy(1); -- want sql/unknown-table
SELECT dbo.Thrice(1); -- want sql/unknown-procedure
SELECT Remarks.value('/a', 'int') FROM dbo.Authors; -- want sql/unknown-column
SELECT (SELECT b.Title FROM dbo.Shelves b) FROM dbo.Books b; -- want sql/unknown-column
SELECT SYSDATETIME(), Pages FROM dbo.Authors WHERE Name = 'Pages'; -- want sql/unknown-column
SELECT Price * 2 AS Twice FROM dbo.Books WHERE Twice > 1; -- want sql/unknown-column
SELECT 1 FROM dbo.Authors a JOIN (SELECT Id FROM dbo.Shelves WHERE Name = '') s ON 1 = 1; -- want sql/unknown-column
SELECT 1 FROM dbo.Books b JOIN dbo.Shelves s ON s.Id = a.Id JOIN dbo.Authors a ON a.Id = b.AuthorId; -- want sql/unknown-column
SELECT Fee FROM (SELECT ShelfId, Price AS Fee FROM dbo.Books) s PIVOT (SUM(Fee) FOR ShelfId IN ([1])) p; -- want sql/unknown-column
SELECT 1 FROM dbo.Authors WHERE Token = 7; -- want sql/type-mismatch
SELECT 1 FROM dbo.Authors WHERE Id IN (1, 'two'); -- want sql/type-mismatch
SELECT 1 FROM dbo.Authors WHERE BornOn > 'last week'; -- want sql/type-mismatch
DECLARE @token uniqueidentifier; SELECT 1 FROM dbo.Books WHERE Id = @token; -- want sql/type-mismatch
SELECT 1 FROM dbo.Books b JOIN dbo.Authors a ON a.Id = b.Id; -- want sql/join-off-foreign-key
SELECT 1 FROM dbo.Books b JOIN Audit.Events e ON e.AuthorId = b.ShelfId; -- want sql/join-off-foreign-key
INSERT dbo.Shelves VALUES (1); -- want sql/insert-count
INSERT dbo.Shelves (Id, Label) SELECT * FROM dbo.Authors; -- want sql/insert-count
INSERT dbo.Shelves VALUES (1, 'a'), (2, 'b'), (-3, @Label), (4, 'd'),
    (5), (6, 'f'); -- want sql/insert-count
INSERT dbo.Shelves DEFAULT VALUES; -- want sql/missing-required-column
DELETE dbo.Books OUTPUT deleted.Id, deleted.Title INTO Audit.Events (What); -- want sql/insert-count
MERGE dbo.Shelves t USING dbo.Books b ON b.ShelfId = t.Id WHEN NOT MATCHED THEN INSERT (Id) VALUES (b.ShelfId); -- want sql/missing-required-column
UPDATE b SET Cost = 1 FROM dbo.Books b; -- want sql/unknown-column
TRUNCATE TABLE dbo.Loans; -- want sql/unknown-table
EXEC dbo.Twice; -- want sql/missing-parameter
EXEC Audit.Purge NULL, 1, 2; -- want sql/unknown-parameter
GO
SELECT Name FORM dbo.Authors; -- want sql/syntax
SELECT COUNT(* FROM dbo.Authors; -- want sql/syntax
SELECT CASE WHEN Id = 1 THEN 2 FROM dbo.Authors; -- want sql/syntax
SELECT Id FROM dbo.Authors ORDER BY Id WHERE Id = 1; -- want sql/syntax
UPDATE dbo.Authors WHERE Id = 1; -- want sql/syntax
SELECT Id FROM dbo.Authors COMPUTE AVG(Missing) BY Id; -- want read/unsupported
SELECT Surname FROM dbo.Authors; -- want sql/unknown-column
GO
IF 1 = 1 BEGIN PRINT 'never closed' -- want sql/syntax
GO
GO
SELECT Id FROM dbo.Authors WHERE BornOn BETWEEN '2020-01-01' AND 5; -- want sql/type-mismatch
SELECT Id FROM dbo.Authors WHERE BornOn = '2020-13-45'; -- want sql/type-mismatch
SELECT Id FROM dbo.Authors WHERE Id = '1.5'; -- want sql/type-mismatch
SELECT Id FROM dbo.Authors WHERE Id = NEWID(); -- want sql/type-mismatch
SELECT Id FROM dbo.Authors WHERE Token = -5; -- want sql/type-mismatch
SELECT Id FROM dbo.Books WHERE AuthorId IN (SELECT Token FROM dbo.Authors); -- want sql/type-mismatch
SELECT CASE Id WHEN 'first' THEN 1 END FROM dbo.Authors; -- want sql/type-mismatch
INSERT dbo.Shelves VALUES (1, 'a'), ('two', 'b'); -- want sql/type-mismatch
INSERT dbo.Authors (Name, BornOn) SELECT Label, Id FROM dbo.Shelves; -- want sql/type-mismatch
UPDATE dbo.Authors SET Token = Id; -- want sql/type-mismatch
EXEC Audit.Purge @Count = 'all'; -- want sql/type-mismatch
INSERT dbo.Shelves (Id, Label) VALUES (1, NULL); -- want sql/missing-required-column
INSERT dbo.Shelves SELECT 1, 'a' UNION ALL SELECT 2; -- want sql/insert-count
INSERT dbo.Shelves VALUES (1, ''), (2, ''), (3, ''), (4, ''), (5, ''), (6, ''), (7, ''), (8, ''), (9, ''), (10, ''), (11, ''), (12); -- want sql/insert-count
SELECT dbo.Twice(1, 2); -- want sql/unknown-parameter
SELECT * FROM dbo.BooksOf(); -- want sql/missing-parameter
EXEC dbo.Shelves; -- want sql/unknown-procedure
SELECT TOP (SELECT Size FROM dbo.Shelves) Id FROM dbo.Books; -- want sql/unknown-column
SELECT Name AS Called FROM dbo.Authors ORDER BY LEN(Called); -- want sql/unknown-column
DELETE dbo.Shelves OUTPUT inserted.Id; -- want sql/unknown-column
UPDATE dbo.Shelves SET x.Label = ''; -- want sql/unknown-column
SELECT * FROM dbo.Books b JOIN dbo.Authors a ON a.Id = b.AuthorId ORDER BY Id; -- want sql/ambiguous-column
SELECT Title FROM dbo.Books b, dbo.Authors a WHERE a.Id = b.ShelfId; -- want sql/join-off-foreign-key
SELECT Title FROM dbo.Books b JOIN dbo.Authors a WHERE a.Id = b.AuthorId; -- want sql/syntax
SELECT Title FROM dbo.Books b LEFT JION dbo.Authors a ON a.Id = b.AuthorId; -- want sql/syntax
SELECT * FROM (SELECT Id FROM dbo.Books); -- want sql/syntax
SELECT Id FROM dbo.Books ORDER BY Id LIMIT 10; -- want sql/syntax
SELECT Id FROM dbo.Books ODER BY Id; -- want sql/syntax
SELECT Id FROM dbo.Books WHERE Id IN (); -- want sql/syntax
SELECT Id FROM dbo.Books WHERE Id BETWEEN 1; -- want sql/syntax
SELECT Id FROM dbo.Books WHERE Id = 1 Price = 2; -- want sql/syntax
SELECT Id FROM dbo.Authors WHERE IsActive; -- want sql/syntax
SELECT CASE WHEN Id = 1 'a' END FROM dbo.Books; -- want sql/syntax
UPDATE dbo.Books b SET b.Price = 1; -- want sql/syntax
UPDATE dbo.Books SET Price; -- want sql/syntax
INSERT dbo.Shelves (Id Label) VALUES (1, 'a'); -- want sql/syntax
INSERT dbo.Shelves VALUES (1, 'a') RETURNING Id; -- want sql/syntax
