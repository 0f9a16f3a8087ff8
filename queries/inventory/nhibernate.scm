; NHibernate and Fluent NHibernate. ASP.NET has an ISession too, so the file must name the library.

((name) @type.context (#any-of? @type.context "ISession" "IStatelessSession") (#set! library "NHibernate") (#set! needs "NHibernate"))
((name) @call.connection
  (#any-of? @call.connection "OpenSession" "OpenStatelessSession" "GetCurrentSession")
  (#set! library "NHibernate")
  (#set! needs "NHibernate ISessionFactory")
  (#set! is "context"))

((name) @type.orm
  (#any-of? @type.orm "ISessionFactory" "ICriteria" "DetachedCriteria" "IQueryOver" "IUserType" "ISQLQuery" "ClassMap" "SubclassMap" "ClassMapping"
    "SchemaExport" "SchemaUpdate" "Fluently" "MsSqlConfiguration" "SqlClientDriver" "Sql2008ClientDriver" "MicrosoftDataSqlClientDriver"
    "MsSql2000Dialect" "MsSql2005Dialect" "MsSql2008Dialect" "MsSql2012Dialect" "MsSqlAzure2008Dialect")
  (#set! library "NHibernate")
  (#set! needs "NHibernate FluentNHibernate"))
((name) @call.orm
  (#any-of? @call.orm "BuildSessionFactory" "DataBaseIntegration" "QueryOver" "CreateCriteria" "GetNamedQuery" "CustomSqlType")
  (#set! library "NHibernate"))

((name) @call.sql (#any-of? @call.sql "CreateSQLQuery") (#set! library "NHibernate"))
((name) @call.sql
  (#any-of? @call.sql "CreateQuery")
  (#set! library "NHibernate")
  (#set! needs "NHibernate")
  (#set! on "context")
  (#set! dialect "other"))
