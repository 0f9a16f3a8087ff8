import sqlalchemy as sa
from alembic import op

revision = "right"
down_revision = "root"


def upgrade():
    with op.batch_alter_table("loom") as batch:
        batch.add_column(sa.Column("width", sa.Integer))
        batch.alter_column("name", type_=sa.Text(), nullable=False, new_column_name="label")
        batch.create_unique_constraint("one_label", ["label"])
        batch.create_index(batch.f("ix_loom_width"), ["width"], unique=False)
