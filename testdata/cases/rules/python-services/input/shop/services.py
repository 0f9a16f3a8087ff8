from .models import Loan
def _lose(loan):
    loan.status = Loan.Status.LOST
    loan.save()
def sweep():
    for loan in Loan.objects.filter(status=Loan.Status.OUT):
        _lose(loan)
def renew(pk):
    loan = Loan.objects.get(pk=pk)
    if loan.status not in {"back", "lost"}:
        return
    loan.status, loan.end = "new", None
