CREATE TABLE dbo.Orders (Id int PRIMARY KEY, UserId int REFERENCES dbo.Users (Id));
