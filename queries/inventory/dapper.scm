; Dapper and other small mappers. Their method names are common words, so most need a connection before the dot.

((name) @call.sql
  (#any-of? @call.sql "Query" "QueryAsync" "QueryFirst" "QueryFirstAsync" "QueryFirstOrDefault" "QueryFirstOrDefaultAsync" "QuerySingle"
    "QuerySingleAsync" "QuerySingleOrDefault" "QuerySingleOrDefaultAsync" "QueryMultiple" "QueryMultipleAsync" "QueryUnbufferedAsync"
    "Execute" "ExecuteAsync" "ExecuteScalar" "ExecuteScalarAsync" "ExecuteReader" "ExecuteReaderAsync")
  (#set! library "Dapper")
  (#set! needs "Dapper")
  (#set! on "connection"))
((name) @new.sql (#any-of? @new.sql "CommandDefinition") (#set! library "Dapper") (#set! needs "Dapper"))
((name) @type.orm (#any-of? @type.orm "DynamicParameters") (#set! library "Dapper") (#set! is "parameters"))
((name) @type.orm (#any-of? @type.orm "SqlMapper" "GridReader" "DbString" "SqlBuilder") (#set! library "Dapper") (#set! needs "Dapper"))
((name) @call.orm
  (#any-of? @call.orm "Get" "GetAsync" "GetAll" "GetAllAsync" "Insert" "InsertAsync" "Update" "UpdateAsync" "Delete" "DeleteAsync" "DeleteAll")
  (#set! library "Dapper")
  (#set! needs "Dapper.Contrib")
  (#set! on "connection"))

((name) @type.context (#any-of? @type.context "Database" "IDatabase") (#set! library "PetaPoco") (#set! needs "PetaPoco NPoco"))
((name) @call.sql
  (#any-of? @call.sql "Fetch" "FetchAsync" "Query" "Execute" "ExecuteAsync" "ExecuteScalar" "SingleOrDefault" "FirstOrDefault")
  (#set! library "PetaPoco")
  (#set! needs "PetaPoco NPoco")
  (#set! on "context"))
((name) @type.context (#any-of? @type.context "DataConnection") (#set! library "LINQ to DB") (#set! needs "LinqToDB"))
((name) @type.orm (#any-of? @type.orm "ITable") (#set! library "LINQ to DB") (#set! needs "LinqToDB") (#set! is "set"))
