CREATE TABLE dbo.Invoices (Id int PRIMARY KEY, Total money);
GO
CREATE TABLE dbo.Payments (Id int PRIMARY KEY);
