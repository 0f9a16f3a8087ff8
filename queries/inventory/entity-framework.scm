; EF Core, EF6, LINQ to SQL, and migrations.

((name) @type.context
  (#any-of? @type.context "DbContext" "IdentityDbContext" "IdentityUserContext" "ApiAuthorizationDbContext" "AbpDbContext" "AbpZeroDbContext")
  (#set! library "Entity Framework"))
((name) @type.context (#any-of? @type.context "ObjectContext") (#set! library "Entity Framework") (#set! needs "Objects"))
((name) @type.context (#any-of? @type.context "DataContext") (#set! library "LINQ to SQL") (#set! needs "Data.Linq SubmitChanges GetTable ExecuteQuery"))
((name) @variable (#any-of? @variable "context" "db" "ctx" "entities" "dbcontext" "dc") (#set! is "context"))
((name) @call.gives (#any-of? @call.gives "CreateDbContext" "CreateDbContextAsync" "GetDbContext" "GetDbContextAsync") (#set! is "context"))

((name) @type.orm (#any-of? @type.orm "DbSet" "IDbSet" "ObjectSet" "DbQuery") (#set! library "Entity Framework") (#set! is "set"))
((name) @type.orm (#any-of? @type.orm "Table") (#set! library "LINQ to SQL") (#set! needs "GetTable") (#set! is "set"))
((name) @type.orm (#any-of? @type.orm "IQueryable" "IOrderedQueryable") (#set! library "LINQ") (#set! is "query"))
((name) @type.orm
  (#any-of? @type.orm "DbContextOptions" "DbContextOptionsBuilder" "IDbContextFactory" "IDesignTimeDbContextFactory" "IEntityTypeConfiguration"
    "EntityTypeBuilder" "EntityTypeConfiguration" "ComplexTypeConfiguration" "DbModelBuilder" "MigrationBuilder" "DbMigration" "DbMigrator"
    "DbMigrationsConfiguration" "DbConfiguration" "DbUpdateException" "DbUpdateConcurrencyException" "DbEntityValidationException"
    "IDbContextTransaction" "DbContextTransaction" "DatabaseFacade" "DbCommandInterceptor" "SaveChangesInterceptor" "DbFunctions"
    "EntityEntry" "DbEntityEntry" "ObjectParameter" "ObjectResult" "IObjectContextAdapter")
  (#set! library "Entity Framework"))
((name) @type.orm (#any-of? @type.orm "ModelBuilder" "EF") (#set! library "Entity Framework") (#set! needs "EntityFrameworkCore"))
((name) @type.orm (#any-of? @type.orm "Migration" "AutoReversingMigration" "ForwardOnlyMigration")
  (#set! library "FluentMigrator")
  (#set! needs "FluentMigrator"))
((name) @type.orm (#any-of? @type.orm "DeployChanges") (#set! library "DbUp"))

((name) @attribute.orm
  (#any-of? @attribute.orm "Table" "Column" "DatabaseGenerated" "ForeignKey" "Index" "PrimaryKey" "Keyless" "Owned" "Timestamp" "Precision")
  (#set! needs "DataAnnotations.Schema EntityFrameworkCore Linq.Mapping LinqToDB Dapper.Contrib PetaPoco NPoco"))

((name) @call.connection
  (#any-of? @call.connection "UseSqlServer" "UseAzureSql" "UseNpgsql" "UseMySql" "UseMySQL" "UseSqlite" "UseOracle" "AddSqlServer"
    "AddSqlServerDbContext" "AddNpgsqlDbContext" "AddSqlServerClient")
  (#set! library "Entity Framework"))

((name) @call.orm
  (#any-of? @call.orm "AddDbContext" "AddDbContextPool" "AddDbContextFactory" "AddPooledDbContextFactory" "AddEntityFrameworkStores"
    "UseInMemoryDatabase" "SaveChanges" "SaveChangesAsync" "AsNoTracking" "AsNoTrackingWithIdentityResolution" "AsSplitQuery" "ThenInclude"
    "IgnoreQueryFilters" "ExecuteUpdateAsync" "ExecuteDeleteAsync" "ExecuteDelete" "HasColumnType" "HasDefaultValueSql" "HasComputedColumnSql"
    "HasCheckConstraint" "HasDefaultSchema" "HasDbFunction" "HasSequence" "UseCollation" "UseHiLo" "IsRowVersion" "MapToStoredProcedures"
    "EnableRetryOnFailure" "EnsureCreatedAsync" "EnsureDeletedAsync")
  (#set! library "Entity Framework"))
((name) @call.orm
  (#any-of? @call.orm "Include" "ToListAsync" "ToArrayAsync" "ToDictionaryAsync" "FirstAsync" "FirstOrDefaultAsync" "SingleAsync"
    "SingleOrDefaultAsync" "AnyAsync" "CountAsync" "SumAsync" "MaxAsync" "MinAsync" "LoadAsync" "ToTable" "ToView" "HasFilter" "Migrate"
    "MigrateAsync" "EnsureCreated" "EnsureDeleted" "SetInitializer")
  (#set! library "Entity Framework")
  (#set! needs "EntityFrameworkCore System.Data.Entity"))
((name) @call.orm (#any-of? @call.orm "SubmitChanges" "InsertOnSubmit" "InsertAllOnSubmit" "DeleteOnSubmit" "DeleteAllOnSubmit")
  (#set! library "LINQ to SQL"))

; These turn the holes of an interpolated string into parameters.
((name) @call.sql
  (#any-of? @call.sql "FromSql" "FromSqlInterpolated" "ExecuteSqlInterpolated" "ExecuteSqlInterpolatedAsync")
  (#set! library "Entity Framework")
  (#set! holes "parameters"))
((name) @call.sql
  (#any-of? @call.sql "ExecuteSql" "ExecuteSqlAsync" "SqlQuery")
  (#set! library "Entity Framework")
  (#set! needs "EntityFrameworkCore")
  (#set! on "context")
  (#set! holes "parameters"))
((name) @call.sql
  (#any-of? @call.sql "FromSqlRaw" "ExecuteSqlRaw" "ExecuteSqlRawAsync" "SqlQueryRaw" "ToSqlQuery" "ExecuteSqlCommand" "ExecuteSqlCommandAsync"
    "ExecuteStoreQuery" "ExecuteStoreCommand")
  (#set! library "Entity Framework"))
((name) @call.sql (#any-of? @call.sql "SqlQuery") (#set! library "Entity Framework") (#set! on "context"))
((name) @call.sql (#any-of? @call.sql "ExecuteQuery" "ExecuteCommand") (#set! library "LINQ to SQL") (#set! on "context"))
((name) @call.sql
  (#any-of? @call.sql "ExecuteFunction")
  (#set! library "Entity Framework")
  (#set! needs "ObjectContext")
  (#set! text "import"))
((name) @call.sql
  (#any-of? @call.sql "Sql")
  (#set! library "migration")
  (#set! needs "MigrationBuilder DbMigration FluentMigrator")
  (#set! text "history"))
