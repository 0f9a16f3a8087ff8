using Bookshop.Entities;
using Microsoft.EntityFrameworkCore;

namespace Bookshop.Data;

public class BookshopContext(DbContextOptions<BookshopContext> options) : DbContext(options)
{
    public DbSet<Author> Authors => Set<Author>();
    public DbSet<Book> Books => Set<Book>();
    public DbSet<BookAuthor> BookAuthors => Set<BookAuthor>();
    public DbSet<Category> Categories => Set<Category>();
    public DbSet<Customer> Customers => Set<Customer>();
    public DbSet<Order> Orders => Set<Order>();
    public DbSet<OrderLine> OrderLines => Set<OrderLine>();

    protected override void OnModelCreating(ModelBuilder model)
    {
        model.Entity<Customer>().Property(c => c.CreatedAt).HasDefaultValueSql("SYSUTCDATETIME()");
        model.Entity<BookAuthor>().HasKey(link => new { link.BookId, link.AuthorId });
        model.Entity<Book>(book =>
        {
            book.Property(b => b.Isbn).HasColumnType("char(13)");
            book.Property(b => b.Price).HasPrecision(9, 2);
            book.HasIndex(b => b.Isbn).IsUnique();
            book.HasOne(b => b.Category).WithMany().OnDelete(DeleteBehavior.Restrict);
        });
        model.Entity<OrderLine>(line =>
        {
            line.Property(l => l.UnitPrice).HasPrecision(9, 2);
            line.Property(l => l.LineTotal).HasComputedColumnSql("[Quantity] * [UnitPrice]");
            line.HasOne(l => l.Book).WithMany().OnDelete(DeleteBehavior.Restrict);
        });
    }
}
