services.AddDbContext<MailContext>(options => options.UseNpgsql(connection).UseSnakeCaseNamingConvention());
