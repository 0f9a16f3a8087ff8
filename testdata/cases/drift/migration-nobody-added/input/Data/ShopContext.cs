using System.ComponentModel.DataAnnotations;
using Microsoft.EntityFrameworkCore;
namespace Shop;
public class Order { public int Id { get; set; } [MaxLength(40)] public string Code { get; set; } public int Weight { get; set; } }
public class Coupon { public int Id { get; set; } }
public class ShopContext : DbContext
{
    public DbSet<Order> Orders { get; set; }
    public DbSet<Coupon> Coupons { get; set; }
    protected override void OnConfiguring(DbContextOptionsBuilder options) => options.UseSqlServer();
}
