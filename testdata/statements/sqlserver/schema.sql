CREATE TABLE dbo.Authors (
    Id int IDENTITY PRIMARY KEY,
    Name nvarchar(80) NOT NULL,
    Token uniqueidentifier NULL,
    BornOn date NULL,
    SeenAt datetime NULL,
    IsActive bit NOT NULL DEFAULT 1,
    Notes xml NULL,
    Home geography NULL,
    Bio nvarchar(max) NULL
);
CREATE TABLE dbo.Shelves (Id int PRIMARY KEY, Label varchar(20) NOT NULL);
CREATE TABLE dbo.Books (
    Id int IDENTITY PRIMARY KEY,
    AuthorId int NOT NULL REFERENCES dbo.Authors (Id),
    ShelfId int NULL REFERENCES dbo.Shelves (Id),
    Title nvarchar(200) NOT NULL,
    Price decimal(8,2) NULL,
    Gross AS Price * 1.2,
    Version rowversion
);
GO
CREATE SCHEMA Audit;
GO
CREATE TABLE Audit.Events (Id bigint IDENTITY PRIMARY KEY, AuthorId int NULL REFERENCES dbo.Authors (Id), What nvarchar(50) NOT NULL);
GO
CREATE TYPE dbo.IdList AS TABLE (Id int NOT NULL PRIMARY KEY);
GO
CREATE SEQUENCE dbo.Tickets AS int START WITH 1;
GO
CREATE SYNONYM dbo.Writers FOR dbo.Authors;
GO
CREATE VIEW dbo.Catalogue AS SELECT b.*, Writer = a.Name FROM dbo.Books b JOIN dbo.Authors a ON a.Id = b.AuthorId;
GO
CREATE VIEW dbo.Cheap (Number, Called) AS SELECT Id, Title FROM dbo.Catalogue WHERE Price < 5 WITH CHECK OPTION;
GO
CREATE FUNCTION dbo.BooksOf (@AuthorId int) RETURNS TABLE AS RETURN (WITH Own AS (SELECT Id, Title FROM dbo.Books WHERE AuthorId = @AuthorId) SELECT * FROM Own);
GO
CREATE FUNCTION dbo.Digits () RETURNS @Result TABLE (Digit int NOT NULL) WITH SCHEMABINDING AS
BEGIN
    INSERT @Result (Digit) VALUES (0), (1)
    UPDATE @Result SET Figure = 2 -- want sql/unknown-column
    RETURN
END
GO
CREATE FUNCTION dbo.Twice (@Value int) RETURNS int WITH EXECUTE AS CALLER, RETURNS NULL ON NULL INPUT AS BEGIN RETURN @Value * 2 END
GO
CREATE PROCEDURE Audit.Purge @Ids dbo.IdList READONLY, @Count int = 0 OUTPUT AS
    SET NOCOUNT ON
    DELETE Events WHERE Id IN (SELECT Id FROM @Ids)
    DELETE Events WHERE Id IN (SELECT i.Number FROM @Ids i) -- want sql/unknown-column
    SELECT * INTO dbo.Scratch FROM Events
    SET @Count = @@ROWCOUNT
GO
CREATE TRIGGER dbo.Books_Log ON dbo.Books AFTER INSERT, UPDATE, DELETE NOT FOR REPLICATION AS
BEGIN
    IF UPDATE(Price) INSERT Audit.Events (AuthorId, What) SELECT AuthorId, Title FROM inserted
    IF UPDATE(Cost) RETURN -- want sql/unknown-column
    UPDATE a SET SeenAt = GETDATE() OUTPUT inserted.Name INTO #Seen FROM dbo.Authors a JOIN deleted d ON d.AuthorId = a.Id
END
GO
