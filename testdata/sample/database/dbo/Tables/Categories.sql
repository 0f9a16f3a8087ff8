CREATE TABLE [dbo].[Categories] (
    [Id]       INT           IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Categories] PRIMARY KEY,
    [Name]     NVARCHAR (60) NOT NULL,
    [ParentId] INT           NULL CONSTRAINT [FK_Categories_Parent] REFERENCES [dbo].[Categories] ([Id])
);
GO
CREATE INDEX [IX_Categories_ParentId] ON [dbo].[Categories] ([ParentId]);
