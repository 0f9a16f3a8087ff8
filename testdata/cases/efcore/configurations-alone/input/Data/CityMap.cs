using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Metadata.Builders;

public class City { public string Id { get; set; } public string Name { get; set; } public bool IsCapital { get; set; } public DateTime Founded { get; set; } }

public class CityMap : IEntityTypeConfiguration<City>
{
    public void Configure(EntityTypeBuilder<City> builder) => builder.ToTable("Cities");
}
