from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("boats", "0002_details")]
    operations = [
        migrations.CreateModel(
            "Sailor",
            [("id", models.AutoField(primary_key=True)), ("boat", models.ForeignKey("boats.Hull", models.CASCADE))],
        ),
        migrations.AddField("sailor", "sailed", models.ManyToManyField("boats.Hull", related_name="past")),
        migrations.CreateModel(
            "Skipper",
            [("sailor_ptr", models.OneToOneField("crews.Sailor", models.CASCADE, parent_link=True, primary_key=True))],
            bases=("crews.sailor",),
        ),
    ]
