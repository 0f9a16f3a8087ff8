from django.db import models


class Skep(models.Model):
    straw = models.BooleanField()
