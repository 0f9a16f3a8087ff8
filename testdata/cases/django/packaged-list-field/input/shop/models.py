from django.db import models
from django_countries.fields import CountryField


class Zone(models.Model):
    home = CountryField()
    countries = CountryField(multiple=True)
