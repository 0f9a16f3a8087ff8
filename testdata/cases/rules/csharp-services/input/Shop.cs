using Microsoft.EntityFrameworkCore;
using System.ComponentModel.DataAnnotations;
namespace Shop;
public class Db : DbContext { public DbSet<Invoice> Invoices { get; set; } public DbSet<Ticket> Tickets { get; set; } public DbSet<Parcel> Parcels {get;set;} }
public enum InvoiceStatus { Draft, Sent, Paid, Void, Overdue }
public class Invoice : IValidatableObject {
    public int Id { get; set; }
    [Required, StringLength(20, MinimumLength = 3)] public string Number { get; set; }
    [System.ComponentModel.DataAnnotations.RangeAttribute(0.01, 9999.99)] public decimal Total { get; set; }
    [DataType(DataType.EmailAddress), MaxLength] public string Email { get; set; }
    [Length(2, 5), AllowedValues("EUR", "USD")] public string Currency { get; set; }
    public DateTime Issued { get; set; }
    public DateTime Due { get; set; }
    public string Note { get; set; }
    public InvoiceStatus Status { get; set; } = InvoiceStatus.Draft;
    public IEnumerable<ValidationResult> Validate(ValidationContext c) {
        if (Due < Issued) yield return new ValidationResult("Due first", new[] { nameof(Due) });
        if (Status == InvoiceStatus.Void && string.IsNullOrEmpty(Note)) yield return new ValidationResult("why");
    }
    public void CheckTotal() { ArgumentOutOfRangeException.ThrowIfNegative(Total); }
    public void ValidateNote() { switch (Status) { case InvoiceStatus.Paid: if (Note == null) throw new Exception("x"); break; } }
    public void MarkPaid() { Status = InvoiceStatus.Paid; }
}
public enum TicketState { Open, Assigned, Closed, Reopened }
public class Ticket {
    private TicketState _state;
    public int Id { get; set; }
    public TicketState State { get => _state; private set => _state = value; }
    public void Assign() { if (_state is not (TicketState.Open or TicketState.Reopened)) return; _state = TicketState.Assigned; }
    public void Close() => State = State switch { TicketState.Assigned => TicketState.Closed, _ => throw new Exception() };
    public void Reopen() { switch (State) { case TicketState.Closed when Id > 0: State = TicketState.Reopened; break; default: throw new Exception(); } }
}
public enum ParcelPhase { New, Packed, Shipped, Lost }
public class Parcel { public int Id { get; set; } public ParcelPhase Phase { get; set; } }
