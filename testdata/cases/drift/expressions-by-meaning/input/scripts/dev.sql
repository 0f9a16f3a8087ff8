create table same (id integer primary key, flag bit not null default 1, qty decimal not null default 0.0 check (qty between 0 and 9),
    at datetime2 not null default current_timestamp, kind char not null check (kind in ('a', 'b')), twice as qty * 2, version rowversion);
create unique index ux on same (kind);
create table changed (id int primary key, qty int not null default 1, twice as qty * 3, constraint CK_Qty check (qty >= 0));
go
