using System.ComponentModel.DataAnnotations;

namespace Bookshop.Entities;

public class Book
{
    public int Id { get; set; }
    public string Isbn { get; set; } = "";
    [MaxLength(200)] public string Title { get; set; } = "";
    public decimal Price { get; set; }
    public int CategoryId { get; set; }
    public Category Category { get; set; } = null!;
}

public class Author
{
    public int Id { get; set; }
    [MaxLength(100)] public string FullName { get; set; } = "";
    [MaxLength(60)] public string? Country { get; set; }
}

public class BookAuthor
{
    public int BookId { get; set; }
    public Book Book { get; set; } = null!;
    public int AuthorId { get; set; }
    public Author Author { get; set; } = null!;
}

public class Category
{
    public int Id { get; set; }
    [MaxLength(60)] public string Name { get; set; } = "";
    public int? ParentId { get; set; }
    public Category? Parent { get; set; }
}
