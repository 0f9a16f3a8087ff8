import sqlalchemy as sa
from alembic import op

revision = "merge"
down_revision = ("left", "right")


def has_column(table, name):
    return name in [column["name"] for column in sa.inspect(op.get_bind()).get_columns(table)]


def upgrade():
    if not has_column("loom", "width"):
        op.add_column("loom", sa.Column("never", sa.Integer))
    if op.get_bind().dialect.name == "sqlite":
        op.drop_table("bolt")
    else:
        op.drop_constraint("bolt_loom_id_fkey", "bolt", type_="foreignkey")
        op.create_foreign_key(None, "bolt", "loom", ["loom_id"], ["id"], ondelete="CASCADE")
    op.execute(sa.text("ALTER TABLE bolt ADD COLUMN metres numeric(6, 1) NOT NULL"))
    op.execute(sa.table("bolt", sa.column("metres")).update().values(metres=1))
