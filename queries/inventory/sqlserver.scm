; What only SQL Server has, or what behaves differently elsewhere.

((name) @type.server-only
  (#any-of? @type.server-only "SqlBulkCopy" "SqlBulkCopyOptions" "SqlBulkCopyColumnMapping" "SqlDependency" "SqlCacheDependency"
    "SqlChangeMonitor" "SqlNotificationRequest" "SqlNotificationEventArgs" "TransactionScope" "SqlFileStream" "SqlGeography" "SqlGeometry"
    "SqlHierarchyId" "HierarchyId" "DbGeography" "DbGeometry" "SqlDataRecord" "SqlMetaData" "SqlContext" "SqlPipe" "SqlTriggerContext"
    "SqlDataSourceEnumerator" "SqlColumnEncryptionAzureKeyVaultProvider" "SqlFunctions" "SqlMethods" "SqlAzureExecutionStrategy"
    "SqlServerRetryingExecutionStrategy" "SqlProviderServices" "DacServices" "DacPackage"))
((name) @type.server-only (#any-of? @type.server-only "ServerConnection" "Scripter") (#set! needs "SqlServer"))

((name) @attribute.server-only
  (#any-of? @attribute.server-only "SqlProcedure" "SqlFunction" "SqlTrigger" "SqlUserDefinedType" "SqlUserDefinedAggregate"))

((name) @call.server-only
  (#any-of? @call.server-only "AsTableValuedParameter" "ExecuteXmlReader" "ExecuteXmlReaderAsync" "UseIdentityColumn" "UseIdentityColumns"
    "IsTemporal" "TemporalAll" "TemporalAsOf" "TemporalBetween" "TemporalFromTo" "TemporalContainedIn" "IsMemoryOptimized" "IsClustered"
    "IsSparse" "FreeText" "DateDiffDay" "DateDiffHour" "DateDiffMinute" "DateDiffSecond" "DateDiffMonth" "DateDiffYear"
    "AddDistributedSqlServerCache" "UseSqlServerStorage"))

((name) @property.server-only
  (#any-of? @property.server-only "Number" "Class" "State" "Errors" "Procedure" "LineNumber")
  (#set! on "error"))

((name) @property.server-only (#any-of? @property.server-only "Structured" "Udt" "UdtTypeName") (#set! needs "SqlDbType"))

((name) @property.table (#any-of? @property.table "DestinationTableName"))
