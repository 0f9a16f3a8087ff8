from functools import partial

from django.db import models

NULLABLE = {"null": True, "blank": True}
Weight = partial(models.DecimalField, max_digits=7, decimal_places=2)


class CodeField(models.CharField):
    def __init__(self, *args, **kwargs):
        kwargs.setdefault("max_length", 12)
        kwargs["unique"] = True
        super().__init__(*args, **kwargs)


def optional_link(to, **options):
    return models.ForeignKey(to, models.SET_NULL, related_name="+", **NULLABLE, **options)
