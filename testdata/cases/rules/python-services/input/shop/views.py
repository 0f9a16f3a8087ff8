from .models import Loan
def give(pk):
    loan = get_object_or_404(Loan, pk=pk)
    if loan.status != Loan.Status.OUT:
        abort(409)
    with transaction.atomic():
        loan.status = Loan.Status.BACK
def must_be_new(loan):
    if loan.status != "new": raise ValueError
def drop(loan):
    must_be_new(loan)
    loan.status = "lost"
