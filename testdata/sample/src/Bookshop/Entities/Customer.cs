using System.ComponentModel.DataAnnotations;

namespace Bookshop.Entities;

public class Customer
{
    public int Id { get; set; }
    [MaxLength(100)] public string FullName { get; set; } = "";
    [MaxLength(200), EmailAddress] public string Email { get; set; } = "";
    [MaxLength(30)] public string? Phone { get; set; }
    public DateTime CreatedAt { get; set; }
    public List<Order> Orders { get; set; } = [];
}
