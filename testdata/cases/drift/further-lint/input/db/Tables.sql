CREATE TABLE dbo.Parents (Id int PRIMARY KEY, Code char(2) NOT NULL, Tag char(2) NULL UNIQUE, Initial varchar, Story ntext, Note varchar(9) DEFAULT 'NULL');
GO
CREATE TABLE dbo.Faulty (
    Id int PRIMARY KEY REFERENCES dbo.Faulty (Id),
    Code char(2) REFERENCES dbo.Parents (Code),
    ParentId int NOT NULL REFERENCES dbo.Parents (Id) ON DELETE SET NULL,
    FOREIGN KEY (ParentId) REFERENCES dbo.Parents (Id),
    INDEX IX_Narrow (ParentId), INDEX IX_Wide (ParentId, Code)
);
GO
CREATE TABLE dbo.Sound (
    Id int PRIMARY KEY REFERENCES dbo.Parents (Id) ON DELETE CASCADE,
    NextId int NULL REFERENCES dbo.Sound (Id),
    Email varchar(9) NOT NULL, NormalizedEmail varchar(9) NOT NULL UNIQUE, Note varchar(9) DEFAULT NULL,
    INDEX IX_Up (NextId), INDEX IX_Down (NextId DESC)
);
GO
CREATE TABLE dbo.Hens (Id int PRIMARY KEY REFERENCES dbo.Eggs (Id));
GO
CREATE TABLE dbo.Eggs (Id int PRIMARY KEY REFERENCES dbo.Hens (Id));
GO
CREATE TABLE dbo.Sites (Id int PRIMARY KEY);
GO
CREATE TABLE dbo.Blogs (Id int PRIMARY KEY REFERENCES dbo.Sites (Id) ON DELETE CASCADE);
GO
CREATE TABLE dbo.Posts (Id int PRIMARY KEY, BlogId int REFERENCES dbo.Blogs (Id) ON DELETE CASCADE, SiteId int REFERENCES dbo.Sites (Id) ON DELETE SET NULL);
GO
CREATE TABLE dbo.Trees (Id int PRIMARY KEY, ParentId int REFERENCES dbo.Trees (Id) ON DELETE CASCADE);
