from django.db import migrations, models


class Migration(migrations.Migration):
    operations = [migrations.CreateModel("Hull", [("id", models.AutoField(primary_key=True))])]
