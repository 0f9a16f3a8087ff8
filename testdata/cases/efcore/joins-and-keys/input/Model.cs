using Microsoft.EntityFrameworkCore;

namespace App;

public class Tenant { public int Id { get; set; } }
public class Project { public int TenantId { get; set; } public int Id { get; set; } public List<Member> Members { get; set; } = []; public List<Job> Jobs { get; set; } = []; }
public class Job { public int TenantId { get; set; } public int Id { get; set; } public int? ProjectId { get; set; } }
public class Member { public Guid Id { get; set; } public List<Project> Projects { get; set; } = []; public List<Skill> Skills { get; set; } = []; public List<Member> Friends { get; set; } = []; }
public class Skill { public int SkillId { get; set; } public List<Member> Members { get; set; } = []; }
public class MemberSkill { public Guid MemberId { get; set; } public int SkillId { get; set; } public int Years { get; set; } }
public class Audit<T> { public int Id { get; set; } public T Subject { get; set; } = default!; }
public class Rating { public int Id { get; set; } public Member Member { get; set; } = null!; public Skill Skill { get; set; } = null!; }

public class AnEntityWhoseNameIsSoLongThatTheNameOfItsForeignKeyWillNotFitInAnIdentifier
{
    public int Id { get; set; }
    public Tenant TheTenantToWhichThisRatherLongWindedEntityHappensToBelong { get; set; } = null!;
}

public class WorkContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<Rating> Ratings => Set<Rating>();

    protected override void OnModelCreating(ModelBuilder builder)
    {
        foreach (var key in builder.Model.GetEntityTypes().SelectMany(e => e.GetForeignKeys()).Where(k => !k.IsOwnership && k.DeleteBehavior == DeleteBehavior.Cascade))
            key.DeleteBehavior = DeleteBehavior.NoAction;
        builder.Entity<Project>().HasKey(p => new { p.TenantId, p.Id });
        builder.Entity<Project>().HasOne<Tenant>().WithMany();
        builder.Entity<Job>().HasKey(j => new { j.TenantId, j.Id });
        builder.Entity<Project>().HasMany(p => p.Jobs).WithOne().HasForeignKey(j => new { j.TenantId, j.ProjectId });
        builder.Entity<Member>().HasMany(m => m.Skills).WithMany(s => s.Members).UsingEntity<MemberSkill>();
        builder.Entity<Member>().HasMany(m => m.Friends).WithMany().UsingEntity(j =>
        {
            j.ToTable("Friendships");
            j.Property<DateTime>("Since");
        });
        builder.Entity<Audit<Tenant>>();
        builder.Entity<Rating>().HasIndex("MemberId", "SkillId").IsUnique();
        builder.Entity<AnEntityWhoseNameIsSoLongThatTheNameOfItsForeignKeyWillNotFitInAnIdentifier>();
        builder.SharedTypeEntity<Dictionary<string, object>>("Setting", s =>
        {
            s.IndexerProperty<int>("Id");
            s.IndexerProperty<string>("Value");
        });
    }
}
