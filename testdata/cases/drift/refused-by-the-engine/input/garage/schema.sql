CREATE TABLE Drivers (Id int PRIMARY KEY, Name varchar(80));
CREATE TABLE Cars (Id int PRIMARY KEY, OwnerId bigint REFERENCES Drivers (Id));
