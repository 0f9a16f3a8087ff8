CREATE TABLE [dbo].[BookAuthors] (
    [BookId]   INT NOT NULL CONSTRAINT [FK_BookAuthors_Books] REFERENCES [dbo].[Books] ([Id]) ON DELETE CASCADE,
    [AuthorId] INT NOT NULL CONSTRAINT [FK_BookAuthors_Authors] REFERENCES [dbo].[Authors] ([Id]) ON DELETE CASCADE,
    CONSTRAINT [PK_BookAuthors] PRIMARY KEY ([BookId], [AuthorId])
);
GO
CREATE INDEX [IX_BookAuthors_AuthorId] ON [dbo].[BookAuthors] ([AuthorId]);
