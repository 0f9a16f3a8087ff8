from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower, Now

from .fields import NULLABLE, CodeField, Weight, optional_link


class Named(models.Model):
    name = models.CharField(max_length=40)
    keeper = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["keeper", "name"], name="%(app_label)s_%(class)s_name")]


class Yard(Named):
    code = CodeField()
    flowers = ArrayField(models.CharField(max_length=20), default=list)

    class Meta(Named.Meta):
        indexes = [GinIndex(fields=["flowers"], name="yard_flowers"), models.Index(Lower("name").desc(), name="yard_lower")]


class Hive(Named):
    class Temper(models.IntegerChoices):
        CALM = 1, "Calm"
        CROSS = 2, "Cross"

    yard = optional_link(Yard, to_field="code")
    temper = models.PositiveSmallIntegerField(choices=Temper.choices, default=Temper.CALM)
    gross = Weight(**NULLABLE)
    tare = Weight(db_default=0)
    net = models.GeneratedField(expression=F("gross") - F("tare"), output_field=Weight(), db_persist=True)
    placed = models.DateTimeField(db_default=Now(), db_comment="When it came")
    neighbours = models.ManyToManyField("Hive")


class NucleusHive(Hive):
    parent = models.ForeignKey(Hive, models.PROTECT, related_name="splits", db_constraint=False)

    class Meta:
        verbose_name = "nuc"


class Frame(models.Model):
    hive = models.ForeignKey(Hive, models.CASCADE)
    drawn = models.BooleanField()
    cells = models.IntegerField(null=True)

    class Meta:
        order_with_respect_to = "hive"
        constraints = [
            models.UniqueConstraint(fields=["hive"], condition=Q(drawn=False), name="one_blank_frame"),
            models.CheckConstraint(condition=Q(cells__gte=0, drawn=True) | ~Q(cells__isnull=False), name="cells_counted"),
        ]


class SeasonalInspectionReportWithALongAndUnusuallyDescriptiveName(models.Model):
    frames = models.ManyToManyField(Frame)


class YardTotals(models.Model):
    total = models.IntegerField()

    class Meta:
        managed = False
