from django.db import models
from django.core import validators
from django.core.validators import MinValueValidator, RegexValidator
from django.core.exceptions import ValidationError
class Loan(models.Model):
    class Status(models.TextChoices):
        NEW = "new", "New"
        OUT = "out"
        BACK = "back"
        LOST = "lost"
    status = models.CharField(max_length=5, choices=Status, default=Status.NEW)
    code = models.SlugField(validators=[RegexValidator(regex=r"^\w+$"), validators.MinLengthValidator(3)], unique=True)
    fee = models.IntegerField(validators=(MinValueValidator(0),), blank=True)
    start = models.DateField()
    end = models.DateField(null=True, blank=True)
    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(fee__lte=99), name="fee")]
    def clean(self):
        errors = {}
        if self.end and self.end < self.start:
            errors["end"] = "before start"
        if self.status == self.Status.BACK and self.end is None:
            raise ValidationError({"end": "needed"})
        if errors: raise ValidationError(errors)
    def check_fee(self):
        assert self.fee < 50, "too high"
    def lend(self):
        assert self.status == self.Status.NEW
        self.status = self.Status.OUT
    def close(self, found):
        match self.status:
            case Loan.Status.OUT | Loan.Status.LOST if found:
                self.status = Loan.Status.BACK
            case _:
                raise ValueError
