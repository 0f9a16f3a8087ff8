; ADO.NET and its providers. docs/queries/inventory.md describes each capture and property.

((name) @type.provider
  (#any-of? @type.provider "SqlConnection" "DbConnection" "IDbConnection" "OleDbConnection" "OdbcConnection" "SqlCeConnection"
    "NpgsqlConnection" "MySqlConnection" "SqliteConnection" "SQLiteConnection" "OracleConnection" "FbConnection" "DB2Connection"
    "EntityConnection" "DuckDBConnection" "NpgsqlDataSource" "DbDataSource")
  (#set! is "connection"))
((name) @type.provider
  (#any-of? @type.provider "SqlCommand" "DbCommand" "IDbCommand" "OleDbCommand" "OdbcCommand" "SqlCeCommand" "NpgsqlCommand"
    "MySqlCommand" "SqliteCommand" "SQLiteCommand" "OracleCommand" "FbCommand" "DB2Command" "DuckDBCommand" "SqlBatchCommand" "DbBatchCommand"
    "SqlDataAdapter" "DbDataAdapter" "IDbDataAdapter" "OleDbDataAdapter" "OdbcDataAdapter" "SqlCeDataAdapter" "NpgsqlDataAdapter"
    "MySqlDataAdapter" "SQLiteDataAdapter" "OracleDataAdapter" "SqlDataSource")
  (#set! is "command"))
((name) @type.provider
  (#any-of? @type.provider "SqlDataReader" "DbDataReader" "IDataReader" "IDataRecord" "DbDataRecord" "OleDbDataReader" "OdbcDataReader"
    "SqlCeDataReader" "NpgsqlDataReader" "MySqlDataReader" "SqliteDataReader" "SQLiteDataReader" "OracleDataReader" "FbDataReader")
  (#set! is "reader"))
((name) @type.provider
  (#any-of? @type.provider "SqlParameter" "DbParameter" "IDbDataParameter" "IDataParameter" "OleDbParameter" "OdbcParameter"
    "SqlCeParameter" "NpgsqlParameter" "MySqlParameter" "SqliteParameter" "SQLiteParameter" "OracleParameter" "FbParameter")
  (#set! is "parameter"))
((name) @type.provider
  (#any-of? @type.provider "SqlParameterCollection" "DbParameterCollection" "IDataParameterCollection")
  (#set! is "parameters"))
((name) @type.provider (#any-of? @type.provider "SqlException" "SqlError") (#set! is "error"))
((name) @type.provider
  (#any-of? @type.provider "SqlTransaction" "DbTransaction" "IDbTransaction" "OleDbTransaction" "OdbcTransaction" "NpgsqlTransaction"
    "MySqlTransaction" "SqliteTransaction" "SQLiteTransaction" "OracleTransaction" "SqlDbType" "DbType" "OleDbType" "OdbcType" "NpgsqlDbType"
    "MySqlDbType" "SqliteType" "OracleDbType" "SqlConnectionStringBuilder" "DbConnectionStringBuilder" "OleDbConnectionStringBuilder"
    "OdbcConnectionStringBuilder" "NpgsqlConnectionStringBuilder" "MySqlConnectionStringBuilder" "SqliteConnectionStringBuilder"
    "EntityConnectionStringBuilder" "SqlCommandBuilder" "DbCommandBuilder" "OleDbCommandBuilder" "SqlClientFactory" "DbProviderFactory"
    "DbProviderFactories" "DbException" "OleDbException" "OdbcException" "NpgsqlException" "PostgresException" "MySqlException"
    "SqliteException" "OracleException" "SqlCredential" "SqlInfoMessageEventArgs" "SqlErrorCollection" "SqlBatch" "DbBatch"
    "SqlDateTime" "SqlGuid" "SqlMoney" "SqlDecimal" "SqlString" "SqlInt16" "SqlInt32" "SqlInt64" "SqlBoolean" "SqlBinary" "SqlBytes"
    "SqlChars" "SqlXml" "SqlDouble" "SqlNullValueException"))

; Types that carry rows, and are not themselves findings.
((name) @type.carrier (#any-of? @type.carrier "DataRow" "DataRowView") (#set! is "reader"))
((name) @type.carrier (#any-of? @type.carrier "DataTable" "DataSet" "DataView" "DataRowCollection") (#set! is "table"))

((name) @new.sql
  (#any-of? @new.sql "SqlCommand" "SqlDataAdapter" "SqlBatchCommand" "SqlCeCommand" "SqlCeDataAdapter")
  (#set! dialect "sqlserver"))
((name) @new.sql (#any-of? @new.sql "NpgsqlCommand" "NpgsqlDataAdapter" "NpgsqlBatchCommand") (#set! dialect "postgres"))
((name) @new.sql (#any-of? @new.sql "MySqlCommand" "MySqlDataAdapter") (#set! dialect "mysql"))
((name) @new.sql (#any-of? @new.sql "SqliteCommand" "SQLiteCommand" "SQLiteDataAdapter") (#set! dialect "sqlite"))
((name) @new.sql
  (#any-of? @new.sql "OleDbCommand" "OleDbDataAdapter" "OdbcCommand" "OdbcDataAdapter" "OracleCommand" "OracleDataAdapter"
    "FbCommand" "DB2Command" "DuckDBCommand")
  (#set! dialect "other"))

((name) @property.sql (#any-of? @property.sql "CommandText"))
((name) @property.sql (#any-of? @property.sql "SelectCommand" "InsertCommand" "UpdateCommand" "DeleteCommand") (#set! on "command"))

((name) @call.run
  (#any-of? @call.run "ExecuteReader" "ExecuteReaderAsync")
  (#set! is "reader"))
((name) @call.run (#any-of? @call.run "ExecuteScalar" "ExecuteScalarAsync") (#set! is "cell"))
((name) @call.run (#any-of? @call.run "ExecuteNonQuery" "ExecuteNonQueryAsync" "ExecuteXmlReader" "ExecuteXmlReaderAsync"))
((name) @call.gives (#any-of? @call.gives "CreateCommand" "CreateDbCommand" "CreateDataAdapter") (#set! is "command"))
((name) @call.gives (#any-of? @call.gives "CreateParameter") (#set! is "parameter"))

((name) @call.connection
  (#any-of? @call.connection "GetDbConnection" "CreateDbConnection" "OpenDbConnection" "GetOpenConnection" "GetOpenConnectionAsync"
    "GetSqlConnection" "CreateSqlConnection" "CreateSqlConnectionAsync" "CreateNewConnection")
  (#set! is "connection"))
((name) @call.connection
  (#any-of? @call.connection "CreateConnection" "CreateConnectionAsync" "OpenConnection" "OpenConnectionAsync" "GetConnection" "GetConnectionAsync")
  (#set! is "connection")
  (#set! needs "System.Data IDbConnection DbConnection Dapper SqlClient Npgsql EntityFrameworkCore DbProviderFactory"))
((name) @call.connection (#any-of? @call.connection "GetConnectionString" "SetConnectionString"))
((name) @property.connection (#any-of? @property.connection "ConnectionStrings"))

((name) @call.read
  (#any-of? @call.read "GetBoolean" "GetByte" "GetBytes" "GetChar" "GetChars" "GetDateTime" "GetDateTimeOffset" "GetDecimal" "GetDouble"
    "GetFloat" "GetGuid" "GetInt16" "GetInt32" "GetInt64" "GetString" "GetTimeSpan" "GetStream" "GetTextReader" "GetXmlReader"
    "GetFieldValue" "GetFieldValueAsync" "GetSqlBinary" "GetSqlBoolean" "GetSqlBytes" "GetSqlDateTime" "GetSqlDecimal" "GetSqlGuid"
    "GetSqlInt32" "GetSqlInt64" "GetSqlMoney" "GetSqlString" "GetSqlXml" "Field"))

; What a variable whose type is not written is taken for, by the last word of its name.
((name) @variable (#any-of? @variable "reader" "rdr" "dr" "sdr" "datareader") (#set! is "reader"))
((name) @variable (#any-of? @variable "connection" "conn" "con" "cn" "cnn") (#set! is "connection"))
((name) @variable (#any-of? @variable "cmd" "command" "comm" "adapter") (#set! is "command"))

; The Data Access Application Block and Enterprise Library.
((name) @call.sql
  (#any-of? @call.sql "ExecuteNonQuery" "ExecuteReader" "ExecuteScalar" "ExecuteDataset" "ExecuteDataSet" "ExecuteXmlReader" "FillDataset")
  (#set! needs "SqlHelper MySqlHelper EnterpriseLibrary")
  (#set! argument "any"))
((name) @call.connection (#any-of? @call.connection "CreateDatabase") (#set! needs "DatabaseFactory"))
((name) @call.sql (#any-of? @call.sql "GetSqlStringCommand" "ExecuteSqlStringAccessor") (#set! library "Enterprise Library"))
((name) @call.sql
  (#any-of? @call.sql "GetStoredProcCommand" "ExecuteSprocAccessor")
  (#set! library "Enterprise Library")
  (#set! text "procedure"))

; A package is a database's when a part of its name is one of these.
((name) @package
  (#any-of? @package "SqlClient" "SqlServer" "SqlServerCompact" "Npgsql" "MySql" "MySqlConnector" "Sqlite" "SQLite" "Oracle" "OleDb" "Odbc"
    "FirebirdClient" "Dapper" "EntityFramework" "EntityFrameworkCore" "NHibernate" "FluentNHibernate" "linq2db" "PetaPoco" "NPoco" "OrmLite"
    "RepoDb" "SqlKata" "FluentMigrator" "dbup" "DacFx" "MSSqlServer"))
