CREATE TABLE [dbo].[Orders] (
    [Id]         INT             IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Orders] PRIMARY KEY,
    [CustomerId] INT             NOT NULL,
    [Status]     INT             NOT NULL,
    [Total]      DECIMAL (18, 2) NOT NULL,
    [PlacedAt]   DATETIME2       NOT NULL,
    [ShippedAt]  DATETIME2       NULL,
    CONSTRAINT [FK_Orders_Customers] FOREIGN KEY ([CustomerId]) REFERENCES [dbo].[Customers] ([Id]) ON DELETE CASCADE,
    CONSTRAINT [CK_Orders_Total] CHECK ([Total] >= 0),
    CONSTRAINT [CK_Orders_ShippedAt] CHECK ([ShippedAt] IS NULL OR [ShippedAt] >= [PlacedAt])
);
GO
CREATE INDEX [IX_Orders_CustomerId] ON [dbo].[Orders] ([CustomerId]);
GO
EXEC sp_addextendedproperty N'MS_Description', N'What a customer bought at one time', N'SCHEMA', N'dbo', N'TABLE', N'Orders';
