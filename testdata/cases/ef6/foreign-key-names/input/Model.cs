using System;
using System.Collections.Generic;
using System.ComponentModel.DataAnnotations.Schema;
using System.Data.Entity;

public class Team { public int Id { get; set; } }

// With two relationships to Team, TeamId is the foreign key of neither.
public class Match
{
    public int Id { get; set; }
    public int TeamId { get; set; }
    public Team Home { get; set; }
    public Team Away { get; set; }
}

// With one, it is. A generated number takes the identity from the key.
public class Ticket
{
    public int Id { get; set; }
    [DatabaseGenerated(DatabaseGeneratedOption.Identity)]
    public int Number { get; set; }
    public int TeamId { get; set; }
    public Team Seller { get; set; }
}

public class LeagueContext : DbContext
{
    public DbSet<Match> Matches { get; set; }
    public DbSet<Ticket> Tickets { get; set; }
}
