CREATE TABLE [dbo].[Jobs] ([Id] int IDENTITY PRIMARY KEY, [Body] nvarchar(max));
GO
