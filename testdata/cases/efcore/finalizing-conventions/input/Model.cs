using System.ComponentModel.DataAnnotations;
using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Metadata.Builders;
using Microsoft.EntityFrameworkCore.Metadata.Conventions;

namespace App;

public class ShortStrings : IModelFinalizingConvention
{
    public void ProcessModelFinalizing(IConventionModelBuilder builder, IConventionContext<IConventionModelBuilder> context)
    {
        foreach (var property in builder.Metadata.GetEntityTypes().SelectMany(e => e.GetDeclaredProperties()))
            if (property.ClrType == typeof(string)) property.Builder.HasMaxLength(100);
    }
}

public class Blog { public int Id { get; set; } [MaxLength(30)] public string Name { get; set; } = ""; public List<Post> Posts { get; set; } = []; public Size Size { get; set; } }

[EntityTypeConfiguration(typeof(PostMap))]
public class Post { public int Id { get; set; } public int BlogId { get; set; } public string Title { get; set; } = ""; public string Body { get; set; } = ""; public Tone Tone { get; set; } }

public enum Tone { Calm, Loud }
public record struct Size(int Width, int Height);

public class PostMap : IEntityTypeConfiguration<Post>
{
    void IEntityTypeConfiguration<Post>.Configure(EntityTypeBuilder<Post> builder) => builder.Property(p => p.Body).HasMaxLength(4000);
}

public class BlogContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<Blog> Blogs => Set<Blog>();

    protected override void ConfigureConventions(ModelConfigurationBuilder configuration)
    {
        configuration.Conventions.Remove(typeof(ForeignKeyIndexConvention));
        configuration.Conventions.Remove<TableNameFromDbSetConvention>();
        configuration.Conventions.Add(_ => new ShortStrings());
        configuration.Properties<Enum>().HaveConversion<string>().HaveMaxLength(20);
        configuration.ComplexProperties<Size>();
    }
}
