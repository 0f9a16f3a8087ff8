CREATE TABLE [dbo].[Books] (
    [Id]         INT            IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Books] PRIMARY KEY,
    [Isbn]       CHAR (13)      NOT NULL CONSTRAINT [UQ_Books_Isbn] UNIQUE,
    [Title]      NVARCHAR (200) NOT NULL,
    [Price]      DECIMAL (9, 2) NOT NULL CONSTRAINT [CK_Books_Price] CHECK ([Price] > 0),
    [CategoryId] INT            NOT NULL CONSTRAINT [FK_Books_Categories] REFERENCES [dbo].[Categories] ([Id])
);
GO
CREATE INDEX [IX_Books_CategoryId] ON [dbo].[Books] ([CategoryId]);
GO
EXEC sp_addextendedproperty N'MS_Description', N'Titles on sale', N'SCHEMA', N'dbo', N'TABLE', N'Books';
