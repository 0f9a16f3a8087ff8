namespace Shop;
public static class Rules { public static void EnsureDraft(Invoice i) { if (i.Status != InvoiceStatus.Draft) throw new Exception(); }
 public static bool IsOpen(this InvoiceStatus s) => s is InvoiceStatus.Draft or InvoiceStatus.Sent; }
