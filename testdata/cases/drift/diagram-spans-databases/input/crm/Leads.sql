CREATE TABLE dbo.Leads (Id int PRIMARY KEY, Name nvarchar(9));
