from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("boats", "0002_details"), ("crews", "0001_initial")]
    operations = [
        migrations.RenameModel("Hull", "Boat"),
        migrations.RemoveConstraint("boat", "one_sail"),
        migrations.RenameField("boat", "sail", "sail_number"),
        migrations.RenameIndex("boat", new_name="boats_by_year", old_name="by_year"),
        migrations.AlterField("boat", "id", models.BigAutoField(primary_key=True)),
        migrations.CreateModel("Dinghy", [], options={"proxy": True}, bases=("boats.boat",)),
        migrations.RunSQL(
            [
                "CREATE TABLE race_log (boat bigint NOT NULL REFERENCES boats_boat (id) ON DELETE CASCADE, line text)",
                "CREATE INDEX boats_upper_sail ON boats_boat (upper(sail_number))",
            ],
            migrations.RunSQL.noop,
        ),
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.RunSQL("ALTER TABLE boats_boat ADD COLUMN beam integer")],
            state_operations=[migrations.AddField("boat", "beam", models.IntegerField(null=True))],
        ),
    ]
