CREATE TABLE Keepers (Id int PRIMARY KEY, Name nvarchar(max));
CREATE TABLE Pets (Id int PRIMARY KEY, OwnerId bigint REFERENCES Keepers (Id));
