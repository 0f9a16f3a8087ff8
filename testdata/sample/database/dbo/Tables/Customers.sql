CREATE TABLE [dbo].[Customers] (
    [Id]        INT            IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Customers] PRIMARY KEY,
    [FullName]  NVARCHAR (100) NOT NULL,
    [Email]     NVARCHAR (255) NOT NULL,
    [Phone]     NVARCHAR (30)  NULL,
    [CreatedAt] DATETIME2      NOT NULL CONSTRAINT [DF_Customers_CreatedAt] DEFAULT (SYSUTCDATETIME())
);
GO
EXEC sp_addextendedproperty N'MS_Description', N'People who buy books', N'SCHEMA', N'dbo', N'TABLE', N'Customers';
