CREATE TABLE dbo.A (Id int NOT NULL PRIMARY KEY, X int NULL, Y int NULL, N nvarchar(9) NULL DEFAULT NULL, D date DEFAULT (CONVERT([date],getdate())), U nvarchar(99) DEFAULT (suser_sname()), Z AS (isnull([X],(0))*(2)) PERSISTED, W AS (CASE WHEN [X]>(1) THEN (1) ELSE (0) END), E datetime DEFAULT (dateadd(day,(1),getutcdate())),
CHECK ([X]>(0) OR [Y]>(0)), CHECK (NOT ([X]=[Y])), CHECK (isjson([N])=(1)), CHECK ([X]<[Y]), CHECK (datepart(year,[D])>(2000)))
GO
CREATE INDEX i1 ON A(X) INCLUDE (Y, N) WHERE X > 0 AND Y > 0
GO
CREATE TABLE B (A1 int NOT NULL, A2 int NOT NULL, CONSTRAINT pk PRIMARY KEY (A1, A2), UNIQUE (A2, A1))
GO
CREATE TABLE C (Id int primary key, A1 int, A2 int, FOREIGN KEY (A1,A2) REFERENCES B(A1,A2))
