namespace Shop;
public class Handlers(Db db) {
    public async Task Settle(int id) { await using var tx = await db.Begin(); var invoice = await db.Invoices.SingleAsync(i => i.Id == id);
        if (invoice is not { Status: InvoiceStatus.Sent }) ThrowHelper.ThrowInvalidOperationException();
        try { lock (this) { invoice.Status = InvoiceStatus.Paid; } } finally { Log(); } }
    public void PayLate(Invoice invoice) { var ok = invoice.Status == InvoiceStatus.Overdue; if (!ok) return; invoice.Status = InvoiceStatus.Paid; }
    public void Replace(Invoice invoice, Invoice other) { if (other.Status != InvoiceStatus.Draft) return; invoice.Status = InvoiceStatus.Void; }
    public void Issue(Invoice invoice) { if (invoice?.Status != InvoiceStatus.Draft) return; invoice!.Status = InvoiceStatus.Sent; }
    public void Collect(Invoice invoice) { if (!new[] { InvoiceStatus.Sent, InvoiceStatus.Overdue }.Any(s => s == invoice.Status)) return; invoice.Status = InvoiceStatus.Paid; }
    public void Discard(Invoice invoice) { Rules.EnsureDraft(invoice); invoice.Status = InvoiceStatus.Void; }
    public void Withdraw(Invoice invoice) { if (!invoice.Status.IsOpen()) return; invoice.Status = InvoiceStatus.Void; }
}
