using FluentValidation;
namespace Shop;
public class InvoiceValidator : AbstractValidator<Invoice> {
    const int Max = 200;
    public InvoiceValidator() {
        RuleFor(x => x.Note).NotEmpty().When(x => x.Status == InvoiceStatus.Void).MaximumLength(Max);
        RuleFor(x => x.Due).GreaterThanOrEqualTo(x => x.Issued);
        this.RuleFor(x => x.Total).ExclusiveBetween(0, 100m);
        RuleFor(x => x.Status).IsInEnum();
        RuleFor(x => x.Email).Null().Matches(@"^a", RegexOptions.IgnoreCase).Length(4);
    }
}
public class TicketInput { [Required] public string Subject { get; set; } [Required] public string Body { get; set; } [Required] public string Venue { get; set; } [Required] public string Seat { get; set; } [Required, MaxLength(2)] public string State { get; set; } }
