using System.ComponentModel.DataAnnotations;
using System.ComponentModel.DataAnnotations.Schema;
using Microsoft.EntityFrameworkCore;

namespace App;

public class PeopleContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<User> Users => Set<User>();
    public DbSet<Badge> Badges => Set<Badge>();
    public DbSet<Desk> Desks => Set<Desk>();
}

public class User
{
    public int Id { get; set; }
    public Profile? Profile { get; set; }
    public Settings? Settings { get; set; }
    public Avatar? Avatar { get; set; }
    public Badge? Badge { get; set; }
    public int? DeskId { get; set; }
    public Desk? Desk { get; set; }
}

public class Profile { public int Id { get; set; } public int UserId { get; set; } }
public class Settings { [Key, ForeignKey(nameof(User))] public int Owner { get; set; } public User User { get; set; } = null!; }
public class Avatar { [Key] public int UserId { get; set; } public User User { get; set; } = null!; }
public class Badge { public int Id { get; set; } public int Holder { get; set; } [ForeignKey(nameof(Holder))] public User? User { get; set; } }
public class Desk { public int Id { get; set; } public User? Occupant { get; set; } }
