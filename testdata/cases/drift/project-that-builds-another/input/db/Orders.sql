CREATE TABLE dbo.Orders (Id int PRIMARY KEY);
