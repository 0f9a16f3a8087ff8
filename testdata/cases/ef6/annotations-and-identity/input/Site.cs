using System;
using System.ComponentModel.DataAnnotations;
using System.ComponentModel.DataAnnotations.Schema;
using System.Data.Entity;
using Microsoft.AspNet.Identity.EntityFramework;

namespace Site
{
    public class SiteContext : IdentityDbContext<Member>
    {
        public DbSet<Page> Pages { get; set; }
        public DbSet<Vote> Votes { get; set; }
    }

    public class Member : IdentityUser { [StringLength(40)] public string Nick { get; set; } }

    public class Page
    {
        [DatabaseGenerated(DatabaseGeneratedOption.Identity)] public Guid Id { get; set; }
        [Index("IX_Path", 2, IsUnique = true), MaxLength(50), Required] public string Slug { get; set; }
        [Index("IX_Path", 1, IsUnique = true)] public int Section { get; set; }
    }

    [Table("Articles")]
    public class Article : Page { [Column(TypeName = "ntext")] public string Body { get; set; } }

    public class Vote
    {
        [Key, Column(Order = 1)] public string MemberId { get; set; }
        [Key, Column(Order = 0), ForeignKey("Page")] public Guid Target { get; set; }
        public Member Member { get; set; }
        public Page Page { get; set; }
    }
}
