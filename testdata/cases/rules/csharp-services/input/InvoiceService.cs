namespace Shop;
public class InvoiceService(Db db) {
    public async Task Send(int id) {
        var invoice = await db.Invoices.FindAsync(id) ?? throw new Exception();
        if (invoice.Status != InvoiceStatus.Draft) throw new InvalidOperationException("Only a draft can be sent to a customer.");
        MarkSent(invoice);
    }
    private void MarkSent(Invoice inv) { inv.Status = InvoiceStatus.Sent; }
    public void Cancel(Invoice invoice) {
        EnsureOpen(invoice);
        invoice.Status = InvoiceStatus.Void;
    }
    private static void EnsureOpen(Invoice i) { if (i.Status == InvoiceStatus.Paid || i.Status == InvoiceStatus.Void)
        throw new InvalidOperationException("An invoice that is paid or void is final. Write a credit note for it, and then a new invoice."); }
    public void Expire(Invoice invoice) { if (!IsSent(invoice)) return; SetStatus(invoice, InvoiceStatus.Overdue); }
    private bool IsSent(Invoice x) => x.Status == InvoiceStatus.Sent;
    private void SetStatus(Invoice x, InvoiceStatus s) { x.Status = s; }
    public void Copy(Invoice a) { var b = new Invoice(); Prepare(b); }
    private void Prepare(Invoice invoice) { invoice.Status = InvoiceStatus.Draft; }
}
