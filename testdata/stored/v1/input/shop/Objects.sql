CREATE TYPE dbo.Code FROM varchar(12) NOT NULL;
GO
CREATE TYPE dbo.IdList AS TABLE (Id int NOT NULL);
GO
CREATE SEQUENCE dbo.OrderNumbers AS int START WITH 1000 INCREMENT BY 10 MINVALUE 1000 MAXVALUE 999999 CYCLE;
GO
CREATE TABLE dbo.Customers (
    Id int IDENTITY(100, 2) NOT NULL CONSTRAINT PK_Customers PRIMARY KEY NONCLUSTERED,
    Email nvarchar(200) COLLATE Latin1_General_CI_AS NOT NULL,
    Code dbo.Code CONSTRAINT UQ_Customers_Code UNIQUE,
    ValidFrom datetime2 GENERATED ALWAYS AS ROW START HIDDEN NOT NULL,
    ValidTo datetime2 GENERATED ALWAYS AS ROW END HIDDEN NOT NULL,
    PERIOD FOR SYSTEM_TIME (ValidFrom, ValidTo)
) WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.CustomersHistory));
GO
CREATE TABLE dbo.Orders (
    Id int NOT NULL PRIMARY KEY,
    CustomerId int NOT NULL CONSTRAINT FK_Orders_Customers REFERENCES dbo.Customers (Id) ON DELETE CASCADE,
    Status int NOT NULL,
    Total decimal(9,2) NOT NULL CONSTRAINT DF_Orders_Total DEFAULT 0 CONSTRAINT CK_Orders_Total CHECK (Total >= 0),
    Gross AS (Total * 1.2) PERSISTED
);
GO
CREATE INDEX IX_Orders_Open ON dbo.Orders (Total DESC) INCLUDE (CustomerId) WHERE Status = 0;
GO
EXEC sp_addextendedproperty 'MS_Description', 'What a customer bought', 'SCHEMA', 'dbo', 'TABLE', 'Orders';
GO
CREATE VIEW dbo.OpenOrders AS SELECT Id, Total FROM dbo.Orders WHERE Status = 0;
GO
CREATE PROCEDURE dbo.CountOrders @Ids dbo.IdList READONLY, @Least int = 0, @Count int OUTPUT
AS SELECT @Count = COUNT(*) FROM dbo.Orders WHERE Totl > @Least;
GO
CREATE TRIGGER dbo.OrdersKept ON dbo.Orders INSTEAD OF DELETE AS RETURN;
GO
CREATE SYNONYM dbo.Clients FOR dbo.Customers;
