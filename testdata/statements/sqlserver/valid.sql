SELECT TOP 3 WITH TIES Name, Total = COUNT(*) OVER (PARTITION BY BornOn ORDER BY Id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)
FROM dbo.Authors WITH (NOLOCK, INDEX(1)) ORDER BY Total DESC OPTION (RECOMPILE, OPTIMIZE FOR (@x = 1))
SELECT a.Name 'Called', [Home].Lat, a.Home.STDistance(geography::Point(1, 2, 4326)) FROM dbo.Authors a (NOLOCK)
SELECT n.c.value('@id', 'int'), Notes.query('/a') FROM dbo.Authors CROSS APPLY Notes.nodes('/a/b') n (c)
SELECT CONVERT(varchar(max), Price, 1), TRY_CAST(Title AS decimal(5, 1)), DATEDIFF(yy, BornOn, SYSDATETIME()) FROM dbo.Books, dbo.Authors
SELECT STRING_AGG(Title, ',') WITHIN GROUP (ORDER BY Title), LEFT(MAX(Title), 2) FROM dbo.Books GROUP BY GROUPING SETS ((AuthorId), ())
SELECT STUFF((SELECT ',' + Title FROM dbo.Books b WHERE b.AuthorId = a.Id FOR XML PATH(''), TYPE).value('.', 'nvarchar(max)'), 1, 1, '') FROM dbo.Writers a
SELECT Id FROM dbo.Books ORDER BY Price OFFSET 5 ROWS FETCH NEXT 5 ROWS ONLY
SELECT Id, Name FROM dbo.Authors UNION ALL (SELECT Id, Label FROM dbo.Shelves) ORDER BY Name
SELECT Id, Kind, Amount FROM (SELECT Id, Price, Gross FROM dbo.Books) s UNPIVOT (Amount FOR Kind IN (Price, Gross)) u
SELECT Writer, Gross, Number FROM dbo.Catalogue JOIN dbo.Cheap ON Number = Id
SELECT Title, Digit, dbo.Twice(Digit), NEXT VALUE FOR dbo.Tickets FROM dbo.BooksOf(1) CROSS JOIN dbo.Digits()
SELECT Label FROM dbo.Shelves s LEFT JOIN dbo.Books b JOIN dbo.Authors a ON a.Id = AuthorId ON s.Id = ShelfId
SELECT Name FROM dbo.Authors FOR SYSTEM_TIME AS OF '2020-01-01' AS a WHERE SeenAt AT TIME ZONE 'UTC' > 0 AND SeenAt > 0
SELECT 1 FROM dbo.Books b JOIN Audit.Events e ON e.AuthorId = b.AuthorId WHERE b.Id = '12' AND Price > ALL (SELECT 1)
SELECT Anything FROM dbo.Scratch, Other.dbo.Things, [$(Warehouse)].dbo.Facts, sysobjects, #FromCaller
SELECT CURRENT_TIMESTAMP, USER, $IDENTITY, dbo.Authors.Name FROM dbo.Authors WHERE IsActive = 'true'
IF OBJECT_ID(N'dbo.Legacy', N'U') IS NOT NULL DELETE FROM dbo.Legacy
IF EXISTS (SELECT 1 FROM sys.columns WHERE name = N'Weight') UPDATE dbo.Books SET Weight = 0
IF COL_LENGTH('dbo.Books', 'Isbn') IS NOT NULL SELECT Isbn FROM dbo.Books
GO 2
DECLARE @id int = 1, @name nvarchar(80), @rows TABLE (Id int IDENTITY, Name nvarchar(80), INDEX ByName (Name))
DECLARE walker CURSOR LOCAL FAST_FORWARD FOR SELECT Id FROM dbo.Authors FOR READ ONLY
OPEN walker
again:
FETCH NEXT FROM walker INTO @id
WHILE @@FETCH_STATUS = 0 BEGIN
    BEGIN TRY
        BEGIN TRAN
        SELECT @name = Name FROM dbo.Authors WHERE Id = @id
        INSERT @rows VALUES (@name)
        UPDATE TOP (1) dbo.Books SET Price *= 2, @id = ShelfId = 1 WHERE CURRENT OF walker
        UPDATE dbo.Authors SET Bio.WRITE(N'x', 0, 1), Notes.modify('delete /a') FROM dbo.Authors JOIN dbo.Writers w ON w.Id = Authors.Id
        UPDATE dbo.Books SET Title = Name FROM dbo.Books b JOIN dbo.Authors a ON a.Id = b.AuthorId
        COMMIT
    END TRY
    BEGIN CATCH
        IF XACT_STATE() <> 0 ROLLBACK TRANSACTION ELSE GOTO again;
        THROW
    END CATCH
END
CLOSE walker DEALLOCATE walker
GO
SET IDENTITY_INSERT dbo.Authors ON
ALTER TABLE dbo.Books NOCHECK CONSTRAINT ALL
INSERT INTO dbo.Authors (Id, Name) VALUES (1, N'O''Neil'), (2, N'Zoë /* no comment')
INSERT INTO dbo.Books VALUES (1, NULL, N'Tides', 4.5)
ALTER TABLE dbo.Books WITH CHECK CHECK CONSTRAINT ALL
GRANT SELECT, INSERT, UPDATE (Title) ON dbo.Books TO readers WITH GRANT OPTION
DROP TABLE IF EXISTS #Work
CREATE TABLE #Work (Id int NOT NULL, CONSTRAINT Unique_Work UNIQUE (Id)) ON [PRIMARY]
ALTER TABLE #Work ADD Extra int
SELECT Extra FROM #Work
INSERT #Work EXEC Audit.Purge @Count = 1
/* a /* nested */ comment with SELECT Nothing FROM Nowhere */
;WITH Ranked AS (SELECT *, ROW_NUMBER() OVER (ORDER BY Id) AS Place FROM dbo.Shelves) DELETE FROM Ranked WHERE Place > 1;
MERGE dbo.Shelves WITH (HOLDLOCK) AS t
USING (VALUES (1, 'a')) AS s (Id, Label) ON t.Id = s.Id
WHEN NOT MATCHED BY TARGET AND Id > 0 THEN INSERT (Id, Label) VALUES (Id, Label)
WHEN NOT MATCHED BY SOURCE AND Label = '' THEN DELETE;
INSERT Audit.Events (What) SELECT Label FROM (DELETE dbo.Shelves OUTPUT deleted.Label) AS gone;
USE msdb
SELECT name FROM dbo.sysjobs
GO
SELECT Id FROM dbo.Books WHERE Id < = 1 OR Id > = 2 OR Id < > 3 OR Id ! = 4;
SELECT Id FROM dbo.Authors WHERE BornOn NOT BETWEEN '2020-31-01' AND GETDATE() AND Id BETWEEN 1 + 1 AND 2 * Id AND Name = 'x';
SELECT Name AS Called FROM dbo.Authors ORDER BY (Called), LEN(Name);
SELECT 1 FROM dbo.Authors a JOIN dbo.Books b JOIN dbo.Shelves s ON s.Id = b.ShelfId ON b.AuthorId = a.Id CROSS JOIN dbo.Digits() d;
SELECT dbo.Twice(DEFAULT), CAST(Id AS national character varying(9)), Id%Id%2 FROM dbo.Books;
SELECT Anything FROM $schema$.Books;
INSERT dbo.Authors (Name, BornOn, IsActive, Token) VALUES (5, GETDATE(), 'true', NULL);
EXEC dbo.Twice;2 @Other = 1;
