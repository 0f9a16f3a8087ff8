CREATE TABLE dbo.A (Id int PRIMARY KEY, Name nvarchar(9) NOT NULL);
CREATE TABLE dbo.B (Id int PRIMARY KEY REFERENCES dbo.A (Id), Name nvarchar(20) NOT NULL);
GO
CREATE TABLE dbo.[Order] (Id uniqueidentifier PRIMARY KEY,
    Part0 int, Part1 int, Part2 int, Part3 int, Part4 int, Part5 int, Part6 int, Part7 int, Part8 int, Part9 int,
    Part10 int, Part11 int, Part12 int, Part13 int, Part14 int, Part15 int, Part16 int, Part17 int, Part18 int, Part19 int,
    Part20 int, Part21 int, Part22 int, Part23 int, Part24 int, Part25 int, Part26 int, Part27 int, Part28 int, Part29 int,
    Part30 int, Part31 int, Part32 int, Part33 int, Part34 int, Part35 int, Part36 int, Part37 int, Part38 int, Part39 int,
    Part40 int, Part41 int, Part42 int, Part43 int, Part44 int, Part45 int, Part46 int, Part47 int, Part48 int, Part49 int);
