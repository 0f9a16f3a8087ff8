CREATE TABLE [dbo].[OrderLines] (
    [Id]        INT            IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_OrderLines] PRIMARY KEY,
    [OrderId]   INT            NOT NULL CONSTRAINT [FK_OrderLines_Orders] REFERENCES [dbo].[Orders] ([Id]) ON DELETE CASCADE,
    [BookId]    INT            NOT NULL CONSTRAINT [FK_OrderLines_Books] REFERENCES [dbo].[Books] ([Id]),
    [Quantity]  INT            NOT NULL CONSTRAINT [CK_OrderLines_Quantity] CHECK ([Quantity] BETWEEN 1 AND 99),
    [UnitPrice] DECIMAL (9, 2) NOT NULL,
    [LineTotal] AS ([Quantity] * [UnitPrice])
);
GO
CREATE INDEX [IX_OrderLines_OrderId] ON [dbo].[OrderLines] ([OrderId]);
GO
CREATE INDEX [IX_OrderLines_BookId] ON [dbo].[OrderLines] ([BookId]);
