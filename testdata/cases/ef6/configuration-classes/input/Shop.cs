using System;
using System.Collections.Generic;
using System.ComponentModel.DataAnnotations.Schema;
using System.Data.Entity;
using System.Data.Entity.Infrastructure.Annotations;
using System.Data.Entity.ModelConfiguration;
using System.Data.Entity.ModelConfiguration.Conventions;

namespace Shop
{
    public class ShopContext : DbContext
    {
        protected override void OnModelCreating(DbModelBuilder builder)
        {
            builder.Conventions.Remove<PluralizingTableNameConvention>();
            builder.Properties<string>().Configure(p => p.HasMaxLength(200));
            builder.Properties().Where(p => p.Name.EndsWith("Utc")).Configure(p => p.HasColumnType("datetime2"));
            builder.Configurations.AddFromAssembly(GetType().Assembly);
            builder.ComplexType<Money>().Property(m => m.Amount).HasPrecision(19, 4);
        }
    }

    public abstract class Map<T> : EntityTypeConfiguration<T> where T : Entity
    {
        protected Map(string table) { ToTable(table, "shop"); HasKey(e => e.Key); }
    }

    public class CustomerMap : Map<Customer>
    {
        public CustomerMap() : base("Customer")
        {
            Property(c => c.Email).IsRequired().HasMaxLength(254).IsUnicode(false)
                .HasColumnAnnotation("Index", new IndexAnnotation(new IndexAttribute("UX_Email") { IsUnique = true }));
            this.HasOptional(c => c.Card).WithRequired(c => c.Customer);
            HasMany(c => c.Tags).WithMany().Map(m => m.ToTable("CustomerTag", "shop").MapLeftKey("CustomerKey").MapRightKey("TagId"));
        }
    }

    public class OrderMap : Map<Order>
    {
        public OrderMap() : base("Order")
        {
            Property(o => o.Key).HasDatabaseGeneratedOption(DatabaseGeneratedOption.None);
            Property(o => o.Notes).IsMaxLength();
            Property(o => o.Version).IsRowVersion();
            Property(o => o.Total.Amount).HasColumnName("Total");
            HasRequired(o => o.Customer).WithMany(c => c.Orders).HasForeignKey(o => o.Buyer).WillCascadeOnDelete(false);
            HasOptional(o => o.Tag).WithMany().Map(m => m.MapKey("MainTag"));
        }
    }

    public abstract class Entity { public int Key { get; set; } }
    public class Money { public decimal Amount { get; set; } }
    public class Tag { public int Id { get; set; } public string Text { get; set; } }
    public class Card { public int Id { get; set; } public Customer Customer { get; set; } }

    public class Customer : Entity
    {
        public string Email { get; set; }
        public Card Card { get; set; }
        public ICollection<Order> Orders { get; set; }
        public ICollection<Tag> Tags { get; set; }
    }

    public class Order : Entity
    {
        public int Buyer { get; set; }
        public Customer Customer { get; set; }
        public Tag Tag { get; set; }
        public Money Total { get; set; }
        public string Notes { get; set; }
        public DateTime PlacedUtc { get; set; }
        public byte[] Version { get; set; }
    }
}
