from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("crews", "0001_initial"), ("boats", "0003_rename")]
    operations = [
        migrations.AlterModelTable("sailor", "sailors"),
        migrations.AlterOrderWithRespectTo("sailor", "boat"),
        migrations.AddField("skipper", "tender", models.OneToOneField("boats.Dinghy", models.SET_NULL, null=True)),
    ]
