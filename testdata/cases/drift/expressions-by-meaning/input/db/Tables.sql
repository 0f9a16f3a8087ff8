CREATE TABLE [dbo].[Same] (
    [Id] INT NOT NULL CONSTRAINT [PK__Same__3214EC07] PRIMARY KEY CLUSTERED,
    [Flag] BIT NOT NULL DEFAULT (CONVERT([bit],(1))),
    [Qty] NUMERIC (18) NOT NULL DEFAULT ((0)),
    [At] DATETIME2 (7) NOT NULL DEFAULT (getdate()),
    [Kind] CHAR (1) NOT NULL,
    [Twice] AS ([Qty]*(2)),
    [Version] TIMESTAMP NOT NULL,
    CONSTRAINT [CK__1] CHECK ([Kind]='b' OR [Kind]='a'),
    CONSTRAINT [CK__2] CHECK ([Qty]>=(0) AND [Qty]<=(9)),
    CONSTRAINT [UQ__1] UNIQUE ([Kind])
);
GO
CREATE TABLE [dbo].[Changed] (
    [Id] INT IDENTITY NOT NULL PRIMARY KEY,
    [Qty] INT NOT NULL DEFAULT ((0)),
    [Twice] AS ([Qty]*(2)),
    CONSTRAINT [CK_Qty] CHECK ([Qty]>(0))
);
