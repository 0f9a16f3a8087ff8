CREATE TABLE dbo.Orders (Id bigint PRIMARY KEY, Total money);
GO
