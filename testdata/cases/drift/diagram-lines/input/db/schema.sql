CREATE TABLE dbo.Categories (Id int PRIMARY KEY, Name nvarchar(40) NOT NULL);
CREATE TABLE dbo.People (Id int PRIMARY KEY, Born date NULL);
CREATE TABLE dbo.Posts (Id int PRIMARY KEY, AuthorId int NOT NULL REFERENCES dbo.People (Id), EditorId int NULL REFERENCES dbo.People (Id));
CREATE TABLE dbo.PostCategories (PostId int REFERENCES dbo.Posts (Id), CategoryId int REFERENCES dbo.Categories (Id), PRIMARY KEY (PostId, CategoryId));
GO
