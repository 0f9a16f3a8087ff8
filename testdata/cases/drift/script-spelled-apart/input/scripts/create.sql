CREATE TABLE A (id integer primary key, y int, x int, n nvarchar(9), d date default cast(getdate() as date), u nvarchar(99) default SYSTEM_USER, z as isnull(x,0)*2 persisted, w as iif(x>1,1,0), e datetime default dateadd(dd,1,getutcdate()),
check (y>0 or x>0), check (x<>y), check (isjson(n)=1), check (y>x), check (datepart(yy,d)>2000))
GO
CREATE INDEX other ON A(X asc) INCLUDE (N, Y) WHERE y > 0 AND x > 0
GO
CREATE TABLE B (A1 int, A2 int, PRIMARY KEY (A1, A2))
CREATE UNIQUE INDEX u ON B(A2,A1)
CREATE TABLE C (Id int primary key, A1 int, A2 int, FOREIGN KEY (A2,A1) REFERENCES B(A2,A1))
