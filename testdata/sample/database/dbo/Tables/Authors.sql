CREATE TABLE [dbo].[Authors] (
    [Id]       INT            IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Authors] PRIMARY KEY,
    [FullName] NVARCHAR (100) NOT NULL,
    [Country]  NVARCHAR (60)  NULL
);
