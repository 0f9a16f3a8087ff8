import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.datetime
import django.db.models.functions.text
import hives.fields
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='YardTotals',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('total', models.IntegerField()),
            ],
            options={
                'managed': False,
            },
        ),
        migrations.CreateModel(
            name='Hive',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('temper', models.PositiveSmallIntegerField(choices=[(1, 'Calm'), (2, 'Cross')], default=1)),
                ('gross', models.DecimalField(blank=True, decimal_places=2, max_digits=7, null=True)),
                ('tare', models.DecimalField(db_default=0, decimal_places=2, max_digits=7)),
                ('net', models.GeneratedField(db_persist=True, expression=django.db.models.expressions.CombinedExpression(models.F('gross'), '-', models.F('tare')), output_field=models.DecimalField(decimal_places=2, max_digits=7))),
                ('placed', models.DateTimeField(db_comment='When it came', db_default=django.db.models.functions.datetime.Now())),
                ('keeper', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('neighbours', models.ManyToManyField(to='hives.hive')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Frame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('drawn', models.BooleanField()),
                ('cells', models.IntegerField(null=True)),
                ('hive', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='hives.hive')),
            ],
            options={
                'order_with_respect_to': 'hive',
            },
        ),
        migrations.CreateModel(
            name='SeasonalInspectionReportWithALongAndUnusuallyDescriptiveName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('frames', models.ManyToManyField(to='hives.frame')),
            ],
        ),
        migrations.CreateModel(
            name='Yard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('code', hives.fields.CodeField(max_length=12, unique=True)),
                ('flowers', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=20), default=list, size=None)),
                ('keeper', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='hive',
            name='yard',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='hives.yard', to_field='code'),
        ),
        migrations.CreateModel(
            name='NucleusHive',
            fields=[
                ('hive_ptr', models.OneToOneField(auto_created=True, on_delete=django.db.models.deletion.CASCADE, parent_link=True, primary_key=True, serialize=False, to='hives.hive')),
                ('parent', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.PROTECT, related_name='splits', to='hives.hive')),
            ],
            options={
                'verbose_name': 'nuc',
            },
            bases=('hives.hive',),
        ),
        migrations.AddConstraint(
            model_name='frame',
            constraint=models.UniqueConstraint(condition=models.Q(('drawn', False)), fields=('hive',), name='one_blank_frame'),
        ),
        migrations.AddConstraint(
            model_name='frame',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('cells__gte', 0), ('drawn', True)), models.Q(('cells__isnull', False), _negated=True), _connector='OR'), name='cells_counted'),
        ),
        migrations.AddIndex(
            model_name='yard',
            index=django.contrib.postgres.indexes.GinIndex(fields=['flowers'], name='yard_flowers'),
        ),
        migrations.AddIndex(
            model_name='yard',
            index=models.Index(models.OrderBy(django.db.models.functions.text.Lower('name'), descending=True), name='yard_lower'),
        ),
        migrations.AddConstraint(
            model_name='yard',
            constraint=models.UniqueConstraint(fields=('keeper', 'name'), name='hives_yard_name'),
        ),
        migrations.AddConstraint(
            model_name='hive',
            constraint=models.UniqueConstraint(fields=('keeper', 'name'), name='hives_hive_name'),
        ),
    ]
