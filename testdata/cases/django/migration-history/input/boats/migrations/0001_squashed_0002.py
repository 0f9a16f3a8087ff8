from django.db import migrations, models


class Migration(migrations.Migration):
    replaces = [("boats", "0001_initial"), ("boats", "0002_details")]
    operations = [
        migrations.CreateModel(
            "Hull",
            [("id", models.AutoField(primary_key=True)), ("sail", models.CharField(max_length=8)), ("built", models.IntegerField())],
            options={"unique_together": {("sail", "built")}},
        ),
        migrations.AddField("hull", "sisters", models.ManyToManyField("boats.Hull")),
        migrations.AddIndex("hull", models.Index(fields=["built"], name="by_year")),
        migrations.AddConstraint("hull", models.UniqueConstraint(fields=["sail"], name="one_sail")),
    ]
